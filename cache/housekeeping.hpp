// Keeps the local cache within its size. It removes only files whose place and name are those of the layout.
#pragma once

#include "cache/layout.hpp"

namespace assetninja {

struct CacheUsage {
    size_t entries = 0;
    size_t blobs = 0;
    uint64_t bytes = 0;
};

CacheUsage measure_cache(const CacheLayout& layout);

/// Removes the least recently used files until the rest fit into `max_bytes`. Returns what is left.
CacheUsage trim_cache(const CacheLayout& layout, uint64_t max_bytes);

/// Appends `added_bytes` to the ledger, and trims the cache if the ledger's sum exceeds `max_bytes`. The ledger saves
/// most builds from listing the whole cache.
void account_for_growth(const CacheLayout& layout, uint64_t added_bytes, uint64_t max_bytes);

} // namespace assetninja
