#pragma once

#include "cache/compression.hpp"
#include "cache/entry.hpp"
#include "cache/layout.hpp"

#include <atomic>

namespace assetninja {

/// The cache on this machine. Reading never throws. Writing replaces what is there, which is how damage is repaired.
class LocalStore : public Store {
public:
    LocalStore(std::string_view folder, uint64_t max_bytes) : layout_(folder), max_bytes_(max_bytes) {}

    std::optional<Entry> get(const Hash& key) override;
    void put(const Hash& key, const Entry& entry) override;

    std::string blob_file(const Output& output) const { return layout_.blob(output.hash); }

    /// Returns whether the blob is there. If so, it counts as used.
    bool use_blob(const Output& output) const;

    /// `write` gives the blob's bytes to its sink, and returns whether to keep them.
    bool put_blob(const Output& output, const std::function<bool(const Sink&)>& write);

    /// Writes `output` to a new file. Returns whether that has the right bytes.
    bool extract(const Output& output, const std::string& file) const;

    /// Evicts files if the additions have taken the cache over its size. If nothing was added, it does not touch the
    /// disk.
    void settle();

private:
    bool write_file(const std::string& path, const std::function<bool(const Sink&)>& write);

    const CacheLayout layout_;
    const uint64_t max_bytes_;
    std::atomic<uint64_t> added_bytes_ = 0;
};

} // namespace assetninja
