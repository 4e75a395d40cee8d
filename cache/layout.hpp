// The local cache's folder. It has plain files only, and their modification times say when they were last used, so it
// survives any archiver. Processes share it without locks: a file appears whole, and one that vanishes is a miss.
//
//     assetninja-1/ab/ab…ef.entry    an entry, named by its key
//     assetninja-1/ab/ab…ef.zst      a blob, named by the hash of the bytes in it
//     assetninja-1/ledger            how much has been added: see housekeeping.hpp
#pragma once

#include "core/hash.hpp"
#include "core/path.hpp"

namespace assetninja {

class CacheLayout {
public:
    static constexpr std::string_view entry_extension = ".entry";
    static constexpr std::string_view blob_extension = ".zst";

    explicit CacheLayout(std::string_view folder) : root_(join(folder, "assetninja-1")) {}

    const std::string& root() const { return root_; }
    std::string entry(const Hash& key) const { return file(key.hex(), entry_extension); }
    std::string blob(const Hash& hash) const { return file(hash.hex(), blob_extension); }
    std::string ledger() const { return join(root_, "ledger"); }

    /// Returns how much disk space a file of `size` bytes is likely to take.
    static uint64_t footprint(uint64_t size) { return (size + 4095) / 4096 * 4096; }

private:
    std::string file(const std::string& hex, std::string_view extension) const {
        return join(join(root_, std::string_view(hex).substr(0, 2)), hex).append(extension);
    }

    std::string root_;
};

} // namespace assetninja
