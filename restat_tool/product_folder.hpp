// This class is the only way to overwrite or delete a file in a folder of products.
//
// A file is ours if it is the very file that a build wrote, with the same bytes. Any other file at a product's place
// may be the only copy of somebody's work. It is left where it is if it can be, and otherwise moved to
// `.assetninja-rescued`.
#pragma once

#include "restat_tool/ownership_list.hpp"

#include <assetninja/diagnostic.hpp>

#include <map>
#include <mutex>

namespace assetninja {

/// A file at a product's place.
struct Placed {
    Snapshot file;
    bool is_ours = false;
};

/// Paths are relative to the folder. Any thread may call it.
class ProductFolder {
public:
    using Warn = std::function<void(const Diagnostic&)>;

    /// Without `warn`, the folder is the build's alone, and all that is in it is ours.
    explicit ProductFolder(std::string root, Warn warn = {});

    std::string file_of(std::string_view path) const;

    /// Returns whether it is a source folder too. A file there that is not ours may be a source, and is never moved for
    /// the sake of a product that has gone.
    bool has_sources() const { return has_sources_; }

    /// Throws for a file that AssetNinja did not write, and that is where the product `path` belongs.
    [[noreturn]] void fail_on_foreign_file(std::string_view path);

    std::string list_file() const { return list_.file(); }

    /// Returns whether any call has needed the ownership list, which is not read before that.
    bool has_read_list() const { return list_.was_read(); }

    /// Limits all calls, `sweep` among them, to these paths and those of earlier calls. See OwnershipList::narrow_to.
    void narrow_to(std::span<const std::string> paths) { list_.narrow_to(paths); }
    void widen() { list_.widen(); }

    bool is_listed(std::string_view path);

    /// Returns whether `path` is listed and, if `product` is ours, listed as that very file.
    bool is_listed(std::string_view path, const Placed& product);

    /// Lists a product that is in place, with the folders above it, if the list has lost it.
    void relist(std::string_view path, const Placed& product);

    /// Makes the folders above `path`, and removes products that are in its way. Throws if a user's file is.
    /// `is_in_place` says that a file of ours is there now.
    void make_room(std::string_view path, bool is_in_place = false);

    /// Returns what is at `path`, if anything. `last` is what was there the last time, which spares reading an
    /// untouched file.
    std::optional<Placed> examine(const std::string& path, const std::optional<Placed>& last);

    /// Renames `staged` to `path`, where `examine` has found `present`. Returns false if it is on another file system.
    bool replace(const std::string& path, const std::optional<Placed>& present, const std::string& staged,
                 const Hash& hash);

    /// Marks `path` as one that `sweep` must leave. Returns whether it is listed at all.
    bool keep(std::string_view path);

    /// Removes the files that were not marked since the last sweep, and our empty folders. Returns how many files.
    size_t sweep();

    /// Removes the product at `path`.
    void remove(std::string_view path);

    /// Removes our empty folders, and drops from the list what has gone. It does nothing unless the list has been read.
    void tidy();

private:
    using Entry = OwnershipList::Entry;

    bool has_written(const Entry& entry, const Snapshot& file) const;
    bool follow_move(const std::string& path, const Snapshot& file);
    bool vacate(const std::string& path, const Placed& present, const std::string* replacement);
    void remove_listed(Entry entry);
    void make_folder_at(std::string_view path);
    void clear_folder(std::string_view path);
    bool is_real_folder(std::string_view path);
    void remove_empty_folders(std::string_view top);

    std::string root_;
    Warn warn_;
    bool has_sources_;
    std::mutex mutex_; ///< It guards the members below.
    OwnershipList list_;
    std::optional<std::set<std::tuple<uint64_t, int64_t, uint64_t>>> written_; ///< The inodes, times and hashes.
    std::map<std::string, std::string> first_foreign_files_;                   ///< The keys are their extensions.
    /// These paths were seen to be folders, with no symbolic link on the way.
    std::set<std::string, std::less<>> real_folders_;
};

[[noreturn]] void fail_in_the_way(const std::string& file, std::string_view cause);

} // namespace assetninja
