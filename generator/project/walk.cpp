#include "generator/project/walk.hpp"

#include "core/folder.hpp"
#include "core/parallel.hpp"
#include "core/path.hpp"

#include <algorithm>

namespace assetninja {
namespace {

struct Folder {
    std::string path;
    /// The list is sorted as the paths below them will be. A folder's name ends with '/'.
    std::vector<FolderEntry> entries;
    std::vector<Folder> subfolders; ///< The subfolders to enter, in the same order.
    std::vector<std::string> links;
    std::vector<Diagnostic> warnings;
    std::optional<Error> failure; ///< Why it could not be listed.
    std::string mark;             ///< The name that makes it a generated one, if there is any.
};

void read(const std::string& root, Folder& folder, bool is_start,
          const std::function<bool(const std::string&)>& enter) {
    try {
        folder.entries = list_folder(join(root, folder.path));
    } catch (const Error& error) {
        folder.failure = error;
    }
    for (const FolderEntry& entry : folder.entries) {
        if (!is_start && marks_generated_folder(entry.name)) {
            folder.mark = std::max(folder.mark, entry.name); // a build folder is that first of all
        }
    }
    if (!folder.mark.empty()) {
        folder.entries.clear();
    }
    const auto real_path_of = [&](std::string_view path) { return real_path(join(root, path)); };
    std::erase_if(folder.entries, [&](const FolderEntry& entry) {
        if (entry.is_link) {
            folder.links.push_back(join(folder.path, entry.name));
        }
        if (entry.kind == FileKind::file) {
            return false;
        }
        const std::string path = join(folder.path, entry.name);
        if (is_hidden_folder(entry.name) || !enter(path)) {
            return true;
        }
        const char* warning = entry.kind == FileKind::absent  ? "skipped: this link leads nowhere"
                              : entry.kind == FileKind::other ? "skipped: this is not a regular file"
                              : entry.is_link && link_makes_loop(path, real_path_of) ? "skipped: this link makes a loop"
                                                                                     : nullptr;
        if (warning != nullptr) {
            folder.warnings.push_back({Severity::warning, warning, join(root, path)});
        }
        return warning != nullptr;
    });
    for (FolderEntry& entry : folder.entries) {
        entry.name += entry.kind == FileKind::folder ? "/" : "";
    }
    std::ranges::sort(folder.entries, {}, &FolderEntry::name);
    for (const FolderEntry& entry : folder.entries) {
        if (entry.kind == FileKind::folder) {
            folder.subfolders.push_back({join(folder.path, parent_of(entry.name))});
        }
    }
}

void flatten(const Folder& folder, Listing& listing) {
    if (folder.mark.empty() || folder.mark == output_folder_marker) {
        (folder.mark.empty() ? listing.folders : listing.output_folders).push_back(folder.path);
    }
    listing.links.insert(listing.links.end(), folder.links.begin(), folder.links.end());
    listing.warnings.insert(listing.warnings.end(), folder.warnings.begin(), folder.warnings.end());
    if (folder.failure && !listing.failure) {
        listing.failure = folder.failure;
    }
    auto subfolder = folder.subfolders.begin();
    for (const FolderEntry& entry : folder.entries) {
        if (entry.kind == FileKind::folder) {
            flatten(*subfolder++, listing);
        } else {
            listing.files.push_back(join(folder.path, entry.name));
        }
    }
}

} // namespace

bool marks_generated_folder(std::string_view name) {
    return std::ranges::count(generated_folder_markers, name) > 0;
}

Listing walk(const std::string& root, const std::string& start, const std::function<bool(const std::string&)>& enter,
             unsigned threads) {
    Folder top{start};
    for (std::vector<Folder*> level{&top}; !level.empty();) {
        parallel_for(level.size(), threads, [&](size_t i) { read(root, *level[i], level[i] == &top, enter); });
        std::vector<Folder*> below;
        for (Folder* folder : level) {
            for (Folder& subfolder : folder->subfolders) {
                below.push_back(&subfolder);
            }
        }
        level = std::move(below);
    }
    Listing listing;
    flatten(top, listing);
    return listing;
}

} // namespace assetninja
