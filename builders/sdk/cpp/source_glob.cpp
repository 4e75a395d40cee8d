#include "builders/sdk/cpp/source_glob.hpp"

#include <assetninja/builder/files.hpp>
#include <assetninja/folder_rules.hpp>

#include <algorithm>

namespace assetninja::sdk {
namespace {

namespace fs = std::filesystem;

bool is_passed_by(const fs::path& root, const std::string& path, const fs::directory_entry& folder) {
    const auto real_path_of = [&](std::string_view from_root) {
        return to_utf8(fs::canonical(root / to_path(from_root)));
    };
    return is_hidden_folder(to_utf8(folder.path().filename())) ||
           std::ranges::any_of(generated_folder_markers, [&](auto name) { return fs::exists(folder.path() / name); }) ||
           (folder.is_symlink() && link_makes_loop(path, real_path_of));
}

void search(const fs::path& root, const std::string& folder, const Glob& glob, std::set<std::string>& matches) {
    for (const fs::directory_entry& entry : fs::directory_iterator(root / to_path(folder))) {
        const std::string path = folder + to_utf8(entry.path().filename());
        std::error_code broken_link;
        if (entry.is_regular_file(broken_link) && glob.matches(path)) {
            matches.insert(path);
        } else if (glob.is_recursive() && entry.is_directory(broken_link) && !is_passed_by(root, path, entry)) {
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
