// The list of what AssetNinja has put into a folder. It is the file `.assetninja-owned` there, so it outlives the build
// folder. After a header, each line is one of these:
//
//     d <path>                              a folder that a build made
//     f <hash> <inode> <modified> <path>    a file that a build wrote
//     a <path>                              a user's file that had a product's bytes, and was adopted as that product
//     x <path>                              the file at that path is listed no longer
//     y <path>                              the same for a folder
//
// A line is appended before its file is put in place, so a killed build leaves nothing unlisted. The header has the
// folder's own inode. If that differs, the folder has been copied, and only the hashes still hold.
//
// Format 1 has bare paths. Its hashes are taken from the catalogs that it lists.
#pragma once

#include "core/name.hpp"
#include "core/snapshot.hpp"
#include "restat_tool/reserved_names.hpp"

#include <memory>
#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace assetninja {

/// Paths are relative to the folder. It is not for concurrent use.
class OwnershipList {
public:
    struct Entry {
        Name path;
        uint64_t hash = 0; ///< Half of the file's hash. With `inode`, it is 0 for an adopted file.
        uint64_t inode = 0;
        int64_t modified = 0;
        bool is_kept = false; ///< This is for the folder's sweep, and is not stored.

        bool is_adopted() const { return hash == 0 && inode == 0; }
    };

    /// The entries, by their paths with the case folded, as Windows and macOS see them.
    using Files = std::unordered_map<Name, Entry, Name::Hasher>;
    using Folders = std::set<std::string, std::less<>>;

    explicit OwnershipList(std::string root) : root_(std::move(root)) {}

    std::string file() const;

    /// Returns whether any call has needed the file, which is not read before that.
    bool was_read() const { return was_read_; }

    /// Says that the file is as the last build left it. From then on the object has only the entries at the `paths` of
    /// this call and of earlier ones, and the folders above those. It appends its changes, and adds a file without
    /// reading.
    void narrow_to(std::span<const std::string> paths);

    /// Goes back to all entries.
    void widen();

    Files& files();
    const Folders& folders();

    /// Returns the entry for `path`, or null if there is none. With `in_any_case`, its path may differ in letter case.
    Entry* find(std::string_view path, bool in_any_case = false);

    /// `written` is null for an adopted file.
    void add_file(std::string_view path, const Snapshot* written);
    void add_folder(std::string_view path);
    void remove_file(Name path);
    void remove_folder(const std::string& path);

    /// Writes the file anew if it has lines that no longer hold.
    void tidy();

private:
    void load();
    void read_line(std::string_view line);
    void read_format_1(std::string_view lines);
    void go_by_hashes();
    void append(const std::string& line);
    void save();

    std::string root_;
    Files files_;
    Folders folders_;
    std::unique_ptr<File> appending_;
    bool is_loaded_ = false;
    bool was_read_ = false;
    bool is_overgrown_ = false; ///< It is time to write the file anew.
    bool is_narrow_ = false;
    std::unordered_set<std::string> wanted_files_; ///< Their letter case is folded.
    Folders wanted_folders_;
    bool can_append_ = false; ///< The file has the present header, and no unfinished line.
    bool is_tidy_ = false;    ///< The file has no line that has been struck or replaced.
};

} // namespace assetninja
