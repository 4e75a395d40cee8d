// Which build folder and which configuration a subcommand is about. Where there is a choice, it is the one that was
// built last.
#pragma once

#include <string>
#include <vector>

namespace assetninja {

/// Looks in the working folder and then in those above it for a build folder, a folder "build", or CMake's presets. If
/// `preset` is not empty, only that preset's folder counts.
std::string find_build_folder(const std::string& preset);

/// Returns the files of the asset targets in one configuration. As for `cmake --build`, `config` may be empty, and
/// means nothing in a tree that has only one.
std::vector<std::string> choose_target_files(const std::string& build_folder, const std::string& config);

/// Notes that the target of this file is being built.
void note_build(const std::string& target_file);

} // namespace assetninja
