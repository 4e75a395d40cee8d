#pragma once

#include <cstdio>
#include <optional>
#include <string>

namespace assetninja::sdk {

/// Takes the standard input and output for the protocol alone. It moves the descriptors themselves, so that no library
/// or child process can write into a reply or swallow a request.
class Channel {
public:
    Channel();

    /// Returns the next line, or nothing once the input has ended.
    std::optional<std::string> receive();

    void send(std::string line);

private:
    std::FILE* requests_;
    std::FILE* replies_;
};

} // namespace assetninja::sdk
