// Reads ZIP and ZIP64 files whose entries are stored or deflated.
#pragma once

#include "input.hpp"

#include <assetninja/loader/product.hpp>

#include <unordered_map>

namespace assetninja::loading {

/// Errors give only the cause. No checksum is checked, since the catalog has a better one for each product.
class ZipReader {
public:
    static Result<std::shared_ptr<const ZipReader>, LoadError> open(std::shared_ptr<const Input> input);

    /// An entry's plain bytes, of which there may be `limit`. Any number of threads may call these at once.
    Result<Bytes, LoadError> read(std::string_view name, std::uint64_t limit) const;

    /// The same, but a stored entry is not read yet.
    Result<std::shared_ptr<const Input>, LoadError> open_entry(std::string_view name, std::uint64_t limit) const;

private:
    struct Entry {
        std::uint64_t size = 0;
        std::uint64_t packed_size = 0;
        std::uint64_t header = 0;
        std::uint64_t flags = 0;
        std::uint64_t method = 0;
    };

    struct Packed {
        std::shared_ptr<const Input> input;
        std::uint64_t size = 0;
        bool is_deflated = false;
    };

    bool list_entries();
    Result<Packed, LoadError> locate(std::string_view name, std::uint64_t limit) const;

    std::shared_ptr<const Input> input_;
    Bytes directory_;
    std::unordered_map<std::string_view, Entry> entries_; ///< The names are in `directory_`.
};

} // namespace assetninja::loading
