#pragma once

#include "core/file.hpp"
#include "core/name.hpp"

#include <memory>
#include <mutex>
#include <set>
#include <unordered_map>

namespace assetninja {

/// A folder of products, and the list of what in it is ours to overwrite and delete. Paths are relative to the
/// folder. Any thread may call it.
///
/// The list is `.assetninja-owned`, so it outlives the build folder: a header line, then a path a line, a folder's
/// with a final '/'. A path is appended before it is first written, so a killed build leaves nothing unlisted.
class ProductFolder {
public:
    explicit ProductFolder(std::string root);

    std::string file_of(std::string_view path) const;

    std::string list_file() const;

    /// Whether any call has needed the list, which is not read before that.
    bool is_in_use() const { return is_loaded_; }

    /// For a plain file that is known to be listed. `owns`, `claim` and `make_room` then do without the list.
    void vouch_for(std::string path);

    bool owns(std::string_view path);
    void claim(std::string_view path);

    /// Whether `path` is ours, and a plain file in the folder itself.
    bool holds(std::string_view path);

    /// Claims the folders above it too, for a file that turns out to be ours though the list has lost it.
    void reclaim(std::string_view path);

    /// Makes the folders above `path`, and removes products that are in its way. Throws if a user's file is.
    void make_room(std::string_view path);

    /// Marks `path` as one that `sweep` must leave. Returns whether it is ours at all.
    bool keep(std::string_view path);

    /// Removes our files that were not marked since the last sweep, and our empty folders. Returns how many files.
    size_t sweep();

    /// If the list has been needed: removes our empty folders, and strikes from it what has been disowned.
    void tidy();

private:
    struct Owned {
        Name path;
        bool is_kept = false;
    };

    std::unique_lock<std::mutex> lock_and_load();
    bool is_vouched_for(std::string_view path);
    void load();
    void append(std::string_view line);
    void make_folder_at(std::string_view path);
    void clear_folder(std::string_view path);
    bool is_real_folder(std::string_view path);
    void remove(Name folded_path);
    void remove_empty_folders(std::string_view top);
    void save();

    std::string root_;
    std::mutex mutex_;
    bool is_loaded_ = false;
    std::unordered_map<Name, Owned, Name::Hasher> files_; ///< By their folded case, as on Windows and macOS.
    std::set<std::string, std::less<>> folders_;
    std::set<std::string, std::less<>> real_folders_; ///< Seen to be folders, with no symbolic link on the way.
    std::set<std::string, std::less<>> vouched_for_;  ///< Until the list is read.
    std::unique_ptr<File> list_;                      ///< Open for appending, once that is needed.
    bool is_saved_ = false;                           ///< Whether the file says what the members do.
};

} // namespace assetninja
