#include "generator/project/scan.hpp"

#include "core/folder.hpp"
#include "core/parallel.hpp"
#include "core/snapshot.hpp"
#include "core/sorted.hpp"
#include "generator/project/walk.hpp"

#include <assetninja/glob.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace assetninja {
namespace {

using namespace std::string_view_literals;

// What editors, file managers and tools leave among the assets, in lower case.
constexpr std::array litter_names = {".ds_store"sv,   "__pycache__"sv, "cmakefiles"sv,
                                     "desktop.ini"sv, "thumbs.db"sv,   "4913"sv /* Vim's */};
constexpr std::array litter_starts = {"~$"sv, ".#"sv, "._"sv, ".assetninja"sv};
constexpr std::array litter_endings = {"~"sv,    ".swp"sv,         ".swo"sv,        ".tmp"sv,
                                       ".bak"sv, "___jb_tmp___"sv, "___jb_old___"sv};
constexpr std::array cmake_names = {"build.ninja"sv, "cmakecache.txt"sv, "cmakelists.txt"sv, "cmakepresets.json"sv,
                                    "cmakeuserpresets.json"sv};

enum class Role : uint8_t { none, source, settings };

Role role_of(const std::string& path, const Patterns& excluded) {
    const std::string name = fold_case(name_of(path));
    if (is_never_a_source(name)) {
        return Role::none;
    }
    if (name == folder_settings_name || name.ends_with(file_settings_suffix)) {
        return Role::settings;
    }
    return excluded.matches(path) ? Role::none : Role::source;
}

void scan_folder(const Target& target, uint32_t dir, unsigned threads, Scan& scan) {
    const std::string& root = target.source_dirs[dir];
    const FileStat before = stat_file(root);
    if (before.kind != FileKind::folder) {
        throw Error(fmt::format("the source folder '{}' does not exist", root));
    }
    const Patterns excluded(target.exclude);
    const auto enter = [&](const std::string& folder) {
        return name_of(folder) != "CMakeFiles" && name_of(folder) != "__pycache__" && !excluded.matches(folder, true);
    };
    Listing listing = walk(root, "", enter, threads);
    if (listing.failure) {
        throw Error(*listing.failure);
    }
    std::ranges::sort(scan.folders.emplace_back(std::move(listing.folders)));
    scan.warnings.insert(scan.warnings.end(), listing.warnings.begin(), listing.warnings.end());
    for (const std::string& folder : listing.output_folders) {
        if (std::ranges::count(target.all_output_dirs, real_path(join(root, folder))) == 0) {
            const std::string cure =
                fmt::format("if it has sources, remove its '{}'; if not, EXCLUDE it", output_folder_marker);
            scan.warnings.push_back(
                {Severity::warning, "skipped: this is, or was, an OUTPUT_DIR" + note(cure), join(root, folder)});
        }
    }

    std::vector<std::pair<Role, FoundFile>> found(listing.files.size());
    parallel_for_ranges(found.size(), threads, [&](size_t first, size_t end) {
        StatRun run;
        std::string file;
        for (size_t i = first; i < end; ++i) {
            if (const Role role = role_of(listing.files[i], excluded); role != Role::none) {
                file.assign(root).append("/").append(listing.files[i]);
                found[i] = {role, {SourcePath(listing.files[i]), dir, run.stat_file(file)}};
            }
        }
    });
    // What was not found while the folder was away is not deleted. A rename alters `changed`, and not `modified`.
    if (const FileStat after = stat_file(root);
        after.inode != before.inode || (after.changed != before.changed && after.modified == before.modified)) {
        throw Error(fmt::format("the source folder '{}' was moved while it was being read", root));
    }
    scan.sources.reserve(scan.sources.size() + found.size());
    for (const auto& [role, file] : found) {
        if (file.stat.is_file()) {
            (role == Role::source ? scan.sources : scan.settings_files).push_back(file);
        }
    }
}

/// Source folders may be inside each other.
std::vector<SourcePath> paths_of(const Target& target, const std::string& file) {
    std::vector<SourcePath> paths;
    for (const std::string& root : target.source_dirs) {
        if (file != root && is_inside(file, root)) {
            paths.emplace_back(file.substr(root.size() + 1));
        }
    }
    return paths;
}

bool update_path(const Target& target, Scan& scan, const SourcePath& path) {
    const Role role = role_of(path.text(), Patterns(target.exclude));
    std::vector<FoundFile> found;
    for (uint32_t dir = 0; dir < target.source_dirs.size() && role != Role::none; ++dir) {
        if (std::ranges::binary_search(scan.folders[dir], parent_of(path.text()))) {
            const FileStat stat = stat_link(join(target.source_dirs[dir], path.text()));
            if (stat.is_file() && !stat.has_other_names) {
                found.push_back({path, dir, stat});
            } else if (stat.exists()) {
                return false;
            }
        }
    }
    if (role == Role::settings) {
        std::erase_if(scan.settings_files, [&](const FoundFile& file) { return file.path == path; });
        for (const FoundFile& file : found) {
            wait_out_tick(scan.settings_files.emplace_back(file).stat);
        }
        return true;
    }
    const auto place = std::ranges::lower_bound(scan.sources, path, {}, &FoundFile::path);
    const bool was_there = place != scan.sources.end() && place->path == path;
    if (was_there && !found.empty()) {
        *place = found.front();
    } else if (was_there) {
        scan.sources.erase(place);
    } else if (!found.empty()) {
        scan.sources.insert(place, found.front());
    }
    return true;
}

} // namespace

bool is_litter(std::string_view name) {
    return (name.starts_with('#') && name.ends_with('#')) || std::ranges::count(litter_names, name) > 0 ||
           std::ranges::any_of(litter_starts, [&](std::string_view start) { return name.starts_with(start); }) ||
           std::ranges::any_of(litter_endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

bool is_never_a_source(std::string_view name) {
    return name.starts_with('.') || name.ends_with(".cmake") || std::ranges::count(cmake_names, name) > 0 ||
           is_litter(name);
}

Scan scan_sources(const Target& target, unsigned threads) {
    Scan scan;
    for (uint32_t dir = 0; dir < target.source_dirs.size(); ++dir) {
        const std::ptrdiff_t earlier = std::ssize(scan.sources);
        scan_folder(target, dir, threads, scan);
        std::ranges::inplace_merge(scan.sources, scan.sources.begin() + earlier, {}, &FoundFile::path);
    }
    remove_repeats(scan.sources, &FoundFile::path);
    for (const FoundFile& file : scan.settings_files) {
        wait_out_tick(file.stat); // the baseline knows them by their stats alone
    }
    return scan;
}

bool update_scan(const Target& target, Scan& scan, const std::string& file) {
    return std::ranges::all_of(paths_of(target, file), [&](auto& path) { return update_path(target, scan, path); });
}

bool is_in_scan(const Target& target, const Scan& scan, const std::string& file) {
    return std::ranges::any_of(paths_of(target, file), [&](const SourcePath& path) {
        return std::ranges::binary_search(scan.sources, path, {}, &FoundFile::path) ||
               std::ranges::count(scan.settings_files, path, &FoundFile::path) > 0;
    });
}

bool is_source_or_settings(const Target& target, const std::string& file) {
    return std::ranges::any_of(paths_of(target, file), [&](const SourcePath& path) {
        return role_of(path.text(), Patterns(target.exclude)) != Role::none;
    });
}

std::vector<std::string> list_intermediates(const Platform& platform) {
    const std::string& root = platform.intermediate_dir();
    std::vector<std::string> files;
    for (std::vector<std::string> folders{""}; !folders.empty();) { // not `walk`, which passes some folders by
        const std::string folder = std::move(folders.back());
        folders.pop_back();
        for (const FolderEntry& entry : list_folder(join(root, folder))) {
            (entry.kind == FileKind::folder && !entry.is_link ? folders : files).push_back(join(folder, entry.name));
        }
    }
    return files;
}

} // namespace assetninja
