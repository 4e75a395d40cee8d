// What absolute names stand for on disk.
//
// | Name                    | Stands for                                                          |
// |-------------------------|---------------------------------------------------------------------|
// | /a/b                    | Whether something is there, its kind, a link's text, a file's bytes |
// | /a/b/                   | The entries of that folder                                          |
// | //:PATH/cat             | The program that PATH leads to                                      |
// | //:HOME/.config/a       | That path in the user's home folder                                 |
// | //:ld.so.cache/libz.so  | Where the system's index of libraries says that one is              |
// | //:above/.git           | Whether any folder above the project has such an entry              |
// | //:set/<hash>           | All the names of a FileSet in the records                           |
//
// The forms that start with "//:" hold on another machine, and under another environment, where a plain path would not.
#pragma once

#include "core/folder.hpp"
#include "generator/project/target.hpp"
#include "generator/state/records.hpp"

#include <atomic>
#include <deque>
#include <unordered_map>

namespace assetninja {

constexpr std::string_view symbolic_prefix = "//:";
constexpr std::string_view program_prefix = "//:PATH/";
constexpr std::string_view home_prefix = "//:HOME/";
constexpr std::string_view library_prefix = "//:ld.so.cache/";
constexpr std::string_view above_prefix = "//:above/";
constexpr std::string_view set_prefix = "//:set/";

constexpr std::string_view library_index = "/etc/ld.so.cache";

/// The files whose coming, going or change would change a source dependency. `<folder>/*` stands for any in a
/// folder, `<folder>/*.png` for those with that extension, and `<folder>/*.` for those with none, such as subfolders.
struct WatchedPaths {
    void add(std::string path) {
        const std::scoped_lock lock(mutex);
        files.push_back(std::move(path));
    }

    std::mutex mutex;
    std::vector<std::string> files;
};

struct FileState {
    Hash digest;                      ///< It also covers the name, in its portable form.
    Snapshot file;                    ///< Only a file that could be read has a hash.
    std::string path;                 ///< What a symbolic name has led to, if anything.
    std::vector<FolderEntry> entries; ///< For a listing, these are the entries that count, in order.
};

/// Looks each name up once, so that all the keys of a round describe one state of the files. Any thread may call it.
class FileStates {
public:
    FileStates(const Target& target, Records& records, WatchedPaths* watched = nullptr)
        : target_(target), records_(records), watched_(watched) {}

    /// The result lives as long as this object.
    const FileState& of(const std::string& name);

    /// Looks `name` up again, after a job has changed that file on purpose.
    void refresh(const std::string& name);

    /// Keeps `names` in the records with their present digests, and returns one name with the sum of those.
    std::string make_set(std::span<const std::string> names);

    /// Returns the names with each set's members in its place.
    std::vector<std::string> expand(std::span<const std::string> names);

    /// Returns the members of a set that have changed since it was made, or `name` itself if it is no set.
    std::vector<std::string> changed_members(const std::string& name);

    /// Returns those of a folder's entries that a listing depends on, in order. Build folders, output folders and what
    /// editors leave behind do not count. Outside the source folders, neither does any name that a scan would ignore.
    std::vector<FolderEntry> entries_that_count(const std::string& folder, std::vector<FolderEntry> entries) const;

    /// Has `watch` build again when `path` changes. It has the form of WatchedPaths.
    void watch(std::string path);

    /// Returns whether a name in the output folder has been looked up, which any job may change.
    bool has_seen_products() const { return has_seen_products_; }

private:
    FileState look_up(const std::string& name);
    FileState look_up_path(const std::string& path);
    FileState look_up_listing(const std::string& folder);
    FileState look_up_program(const std::string& name);
    FileState look_up_library(const std::string& name);
    FileState look_up_above(const std::string& name);
    FileState look_up_set(const std::string& name);

    const Target& target_;
    Records& records_;
    WatchedPaths* watched_;
    std::atomic<bool> has_seen_products_ = false;
    std::once_flag has_read_libraries_;
    std::unordered_map<std::string, std::string> libraries_; ///< The paths in /etc/ld.so.cache, by their file names.
    std::mutex mutex_;
    std::unordered_map<std::string, const FileState*> known_;
    std::deque<FileState> states_;
};

/// Returns a message's words for what `name` stands for, such as "cat on PATH".
std::string describe_name(const std::string& name);

} // namespace assetninja
