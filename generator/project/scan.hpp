#pragma once

#include "core/file.hpp"
#include "core/path.hpp"
#include "generator/project/target.hpp"

#include <assetninja/diagnostic.hpp>
#include <assetninja/glob.hpp>

namespace assetninja {

constexpr std::string_view folder_settings_name = "assetninja.json";
constexpr std::string_view file_settings_suffix = ".asset.json";

struct FoundFile {
    SourcePath path;
    uint32_t dir = 0; ///< An index into Platform::source_dirs.
    FileStat stat;
};

struct Scan {
    /// The list is sorted. Of two files with one path, it has only the earlier folder's.
    std::vector<FoundFile> sources;
    std::vector<FoundFile> settings_files; ///< The list is sorted. They are from every folder.
    std::vector<Diagnostic> warnings;
    /// For each source folder, it has the sorted subfolders that were listed.
    std::vector<std::vector<std::string>> folders;
};

// These take a name in lower case.

/// Returns whether editors, file managers or tools leave such a file or folder behind.
bool is_litter(std::string_view name);

/// Returns whether it is litter, a hidden file, or one of CMake's.
bool is_never_a_source(std::string_view name);

enum class FileRole : uint8_t { none, source, settings };

/// Returns what a scan takes the file at a source path for.
FileRole role_of(const std::string& path, const Patterns& excluded);

/// Returns the folder or the source that a settings file is for, and whether that is a folder.
std::pair<std::string_view, bool> subject_of_settings(std::string_view path);

/// Lists the source folders. It throws if one is missing or unreadable, rather than take its sources for deleted.
Scan scan_sources(const Target& target, unsigned threads);

/// Returns the paths of the intermediate products that are on disk for a platform.
std::vector<std::string> list_intermediates(const Platform& platform);

} // namespace assetninja
