// This reads as much of CMake's presets as it takes to find their build folders. CMake has no command that prints
// those.
#pragma once

#include <string>
#include <vector>

namespace assetninja {

struct Preset {
    std::string name;
    std::string build_folder;
};

/// Returns the configure presets of the project in `source_folder`, with those of the user first. It leaves out the
/// hidden ones, and those whose build folder it cannot tell. Throws if a file of presets is malformed.
std::vector<Preset> read_presets(const std::string& source_folder);

} // namespace assetninja
