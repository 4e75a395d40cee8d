#pragma once

#include <string>
#include <vector>

namespace assetninja::sdk {

/// Returns the shared libraries that this process has loaded, by the paths that the loader found them at. The list is
/// empty on other systems than Linux.
std::vector<std::string> loaded_libraries();

} // namespace assetninja::sdk
