// Folders. Whatever fails throws an Error with the action, the path and the system's reason.
#pragma once

#include "core/file.hpp"

#include <vector>

namespace assetninja {

struct FolderEntry {
    std::string name;
    FileKind kind; ///< For a symbolic link, it is the kind of the link's target.
    bool is_link;

    auto operator<=>(const FolderEntry&) const = default;
    static auto fields(auto& self) { return std::tie(self.name, self.kind, self.is_link); }
};

/// Returns the entries in no particular order. The result is empty if there is no such folder.
std::vector<FolderEntry> list_folder(const std::string& folder);

/// Returns false if something by that name is there already.
bool make_folder(const std::string& folder);

/// Makes the folder and any parents that it lacks.
void make_folders(const std::string& folder);

/// Returns whether the folder is gone.
bool remove_folder_if_empty(const std::string& folder);

/// Removes a file, or a folder with all that is in it. Does not follow symbolic links.
void remove_tree(const std::string& path);

void set_working_folder(const std::string& folder);

/// A new folder, open to this user alone, that is removed with the object.
class TemporaryFolder {
public:
    /// Its path is `prefix` and six random characters.
    explicit TemporaryFolder(const std::string& prefix);
    TemporaryFolder(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    /// Removes the folders that killed processes have left. None with that `prefix` may be in use.
    static void remove_all(const std::string& prefix);

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

} // namespace assetninja
