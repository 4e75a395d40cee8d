#pragma once

#include "cache/network/network.hpp"

#include <optional>

namespace assetninja {

struct CacheSettings {
    bool is_on = true;
    std::string folder; ///< It is empty if the user has no home and has named none.
    uint64_t max_bytes = uint64_t{10} << 30U;
    std::optional<RemoteAddress> remote;
    bool writes_to_remote = false;
};

/// Reads the environment variables that docs/caching.md lists. Throws if one is malformed, without quoting a secret.
CacheSettings read_cache_settings();

/// Parses a size such as "500M" or "1.5GiB". An error calls it `what`.
uint64_t parse_size(const std::string& text, std::string_view what);
std::string format_size(uint64_t bytes);

} // namespace assetninja
