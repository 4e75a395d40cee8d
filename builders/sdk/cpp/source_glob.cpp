#include "builders/sdk/cpp/source_glob.hpp"

#include <assetninja/builder/files.hpp>

namespace assetninja::sdk {
namespace {

namespace fs = std::filesystem;

bool is_searched(const fs::path& folder) {
    return !to_utf8(folder.filename()).starts_with('.') && !fs::exists(folder / "CMakeCache.txt") &&
           !fs::exists(folder / ".assetninja-lock");
}

/// `above` has the real paths of the folders that lead here, so that a link to one of them ends the descent.
void search(const fs::path& folder, const std::string& prefix, const Glob& glob, std::set<fs::path> above,
            std::set<std::string>& matches) {
    if (!above.insert(fs::canonical(folder)).second) {
        return;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string path = prefix + to_utf8(entry.path().filename());
        std::error_code broken_link;
        if (entry.is_regular_file(broken_link) && glob.matches(path)) {
            matches.insert(path);
        } else if (glob.is_recursive() && entry.is_directory(broken_link) && is_searched(entry.path())) {
            search(entry.path(), path + '/', glob, above, matches);
        }
    }
}

} // namespace

std::set<std::string> match_sources(const std::vector<fs::path>& source_dirs, const Glob& glob) {
    std::set<std::string> matches;
    for (const fs::path& root : source_dirs) {
        if (const fs::path folder = root / to_path(glob.folder()); fs::is_directory(folder)) {
            search(folder, std::string(glob.folder()), glob, {}, matches);
        }
    }
    return matches;
}

} // namespace assetninja::sdk
