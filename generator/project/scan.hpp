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
    std::vector<FoundFile> sources;        ///< Sorted. Of two with one path, only the earlier folder's.
    std::vector<FoundFile> settings_files; ///< Sorted. They are from every folder.
    std::vector<Diagnostic> warnings;
    std::vector<std::vector<std::string>> folders; ///< For each source folder, those that were listed. Sorted.
};

// These take a name in lower case.

/// Whether editors, file managers or tools leave such a file or folder behind.
bool is_litter(std::string_view name);

/// Whether it is litter, a hidden file, or one of CMake's.
bool is_never_a_source(std::string_view name);

enum class FileRole : uint8_t { none, source, settings };

/// What a scan takes the file at a source path for.
FileRole role_of(const std::string& path, const Patterns& excluded);

/// The folder or the source that a settings file is for, and whether that is a folder.
std::pair<std::string_view, bool> subject_of_settings(std::string_view path);

/// Lists the source folders. It throws if one is missing or unreadable, rather than take its sources for deleted.
Scan scan_sources(const Target& target, unsigned threads);

/// The paths of the intermediate products that are on disk for a platform.
std::vector<std::string> list_intermediates(const Platform& platform);

} // namespace assetninja
