// This is the interface to everything that needs libcurl or OpenSSL. Loading those takes longer than a whole build with
// nothing to do, so they are in a module that is loaded for the first request. The module links nothing else of
// AssetNinja's.
#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace assetninja {

/// Where a remote cache is, and how to log in. Only `name` may be printed, since the other fields can hold secrets.
struct RemoteAddress {
    std::string name;
    std::string folder; ///< It is set for a shared folder, which needs none of the following.
    std::string url;
    std::string token; ///< A bearer token, or S3's session token.
    std::string netrc_file;
    std::string ca_file;
    std::string s3_region; ///< It is set for S3.
    std::string s3_key_id;
    std::string s3_secret;
};

/// Moves the bytes that names such as "cas/<digest>" stand for. Any thread may call it. A failure throws, and so may
/// the callbacks.
class Transport {
public:
    using Receive = std::function<void(std::string_view)>;

    /// It is told how many more bytes have moved. While a server keeps it waiting, it is told 0 many times a second.
    using Progress = std::function<void(uint64_t)>;

    struct Body {
        std::istream& bytes;
        uint64_t size = 0;
        std::string sha256;
    };

    virtual ~Transport() = default;

    /// Returns false if there is nothing by that name.
    virtual bool get(const std::string& name, const Receive& receive, const Progress& progress) = 0;
    virtual std::optional<uint64_t> size_of(const std::string& name, const Progress& progress) = 0;
    virtual void put(const std::string& name, const Body& body, const Progress& progress) = 0;
};

class Sha256 {
public:
    virtual ~Sha256() = default;
    virtual void add(std::string_view bytes) = 0;

    /// Returns the digest in lowercase hex.
    virtual std::string finish() = 0;
};

/// What the module's one function, `assetninja_network`, points to.
struct Network {
    std::unique_ptr<Transport> (*open_http)(const RemoteAddress&);
    std::unique_ptr<Sha256> (*start_sha256)();
};

} // namespace assetninja
