#include "generator/project/scan.hpp"

#include "core/folder.hpp"
#include "core/parallel.hpp"
#include "core/snapshot.hpp"
#include "core/sorted.hpp"
#include "generator/project/product_filter.hpp"
#include "generator/project/walk.hpp"

#include <assetninja/glob.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace assetninja {
namespace {

using namespace std::string_view_literals;

// What editors, file managers and tools leave among the assets, in lower case.
constexpr std::array litter_names = {".ds_store"sv, "__pycache__"sv, "cmakefiles"sv, "desktop.ini"sv, "thumbs.db"sv};
constexpr std::array litter_starts = {"~$"sv, ".#"sv, "._"sv, ".assetninja"sv};
constexpr std::array litter_endings = {"~"sv,    ".swp"sv,         ".swo"sv,        ".tmp"sv,
                                       ".bak"sv, "___jb_tmp___"sv, "___jb_old___"sv};
constexpr std::array cmake_names = {"build.ninja"sv, "cmakecache.txt"sv, "cmakelists.txt"sv, "cmakepresets.json"sv,
                                    "cmakeuserpresets.json"sv};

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

    ProductFilter filter;
    std::erase_if(listing.files, [&](const std::string& path) { return filter.is_product(root, path); });
    std::vector<std::pair<FileRole, FoundFile>> found(listing.files.size());
    parallel_for_ranges(found.size(), threads, [&](size_t first, size_t end) {
        StatRun run;
        std::string file;
        for (size_t i = first; i < end; ++i) {
            if (const FileRole role = role_of(listing.files[i], excluded); role != FileRole::none) {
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
            (role == FileRole::source ? scan.sources : scan.settings_files).push_back(file);
        }
    }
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

FileRole role_of(const std::string& path, const Patterns& excluded) {
    const std::string name = fold_case(name_of(path));
    if (is_never_a_source(name)) {
        return FileRole::none;
    }
    if (name == folder_settings_name || name.ends_with(file_settings_suffix)) {
        return FileRole::settings;
    }
    return excluded.matches(path) ? FileRole::none : FileRole::source;
}

std::pair<std::string_view, bool> subject_of_settings(std::string_view path) {
    const bool is_for_folder = fold_case(name_of(path)) == folder_settings_name;
    return {is_for_folder ? parent_of(path)
                          : path.substr(0, path.size() - std::min(path.size(), file_settings_suffix.size())),
            is_for_folder};
}

Scan scan_sources(const Target& target, unsigned threads) {
    Scan scan;
    for (uint32_t dir = 0; dir < target.source_dirs.size(); ++dir) {
        const std::ptrdiff_t earlier = std::ssize(scan.sources);
        scan_folder(target, dir, threads, scan);
        std::ranges::inplace_merge(scan.sources, scan.sources.begin() + earlier, {}, &FoundFile::path);
    }
    for (size_t i = 1; i < scan.sources.size(); ++i) {
        const FoundFile& first = scan.sources[i - 1];
        if (first.path == scan.sources[i].path && target.source_dirs[first.dir] == target.output_dir) {
            scan.warnings.push_back(
                {Severity::warning,
                 fmt::format("this hides its namesake in '{}'", target.source_dirs[scan.sources[i].dir]) +
                     note("if an earlier build has copied it from there, delete it"),
                 join(target.output_dir, first.path.text())});
        }
    }
    remove_repeats(scan.sources, &FoundFile::path);
    std::ranges::stable_sort(scan.settings_files, {}, &FoundFile::path);
    for (const FoundFile& file : scan.settings_files) {
        wait_out_tick(file.stat); // the index knows them by their stats alone
    }
    return scan;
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
