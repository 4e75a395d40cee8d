#pragma once

#include <string>
#include <vector>

namespace assetninja::sdk {

/// The shared libraries that this process has loaded, by the paths that the loader found them at. Only Linux tells.
std::vector<std::string> loaded_libraries();

} // namespace assetninja::sdk
