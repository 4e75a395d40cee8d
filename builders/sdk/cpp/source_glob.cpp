#include "builders/sdk/cpp/source_glob.hpp"

#include <assetninja/builder/files.hpp>

namespace assetninja::sdk {
namespace {

namespace fs = std::filesystem;

bool is_generated(const fs::path& folder) {
    return fs::exists(folder / "CMakeCache.txt") || fs::exists(folder / ".assetninja-lock");
}

/// Whether following the link `path` would lead to one of the folders on the way there again.
bool makes_loop(const fs::path& root, fs::path path) {
    const std::string target = to_utf8(fs::canonical(root / path) / "");
    while (!path.empty()) {
        path = path.parent_path();
        if (to_utf8(fs::canonical(root / path) / "").starts_with(target)) {
            return true;
        }
    }
    return false;
}

void search(const fs::path& root, const std::string& folder, const Glob& glob, std::set<std::string>& matches) {
    for (const fs::directory_entry& entry : fs::directory_iterator(root / to_path(folder))) {
        const std::string name = to_utf8(entry.path().filename());
        const std::string path = folder + name;
        std::error_code broken_link;
        if (entry.is_regular_file(broken_link) && glob.matches(path)) {
            matches.insert(path);
        } else if (glob.is_recursive() && entry.is_directory(broken_link) && !name.starts_with('.') &&
                   !is_generated(entry.path()) && !(entry.is_symlink() && makes_loop(root, to_path(path)))) {
            search(root, path + '/', glob, matches);
        }
    }
}

} // namespace

std::set<std::string> match_sources(const std::vector<fs::path>& source_dirs, const Glob& glob) {
    std::set<std::string> matches;
    for (const fs::path& root : source_dirs) {
        if (fs::is_directory(root / to_path(glob.folder()))) {
            search(root, std::string(glob.folder()), glob, matches);
        }
    }
    return matches;
}

} // namespace assetninja::sdk
