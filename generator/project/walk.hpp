#pragma once

#include <assetninja/diagnostic.hpp>
#include <assetninja/folder_rules.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace assetninja {

/// Returns whether a file of this name makes its folder a build folder or an output folder.
bool marks_generated_folder(std::string_view name);

/// Paths are relative to the root.
struct Listing {
    std::vector<std::string> files; ///< The list is sorted.
    std::vector<std::string> links; ///< The symbolic links, wherever they lead.
    std::vector<std::string> folders;
    std::vector<std::string> output_folders; ///< The folders that were skipped because they are output folders.
    /// They are about entries that are neither files nor folders, such as a link that leads nowhere.
    std::vector<Diagnostic> warnings;
    /// The error of the first folder that could not be listed. The others are listed all the same.
    std::optional<Error> failure;
};

/// Lists `start`, which is a folder in `root` or empty, and those folders below it that `enter` wants. It follows
/// symbolic links. It never enters a dot folder, a build folder or an output folder.
Listing walk(const std::string& root, const std::string& start, const std::function<bool(const std::string&)>& enter,
             unsigned threads = 1);

} // namespace assetninja
