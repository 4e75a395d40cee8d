// The names that AssetNinja keeps for itself in an output folder.
#pragma once

#include <string_view>

namespace assetninja {

/// All of these names start with it. The catalog's name does not.
constexpr std::string_view reserved_prefix = ".assetninja";
constexpr std::string_view ownership_list_name = ".assetninja-owned";
constexpr std::string_view rescue_folder_name = ".assetninja-rescued";
constexpr std::string_view staging_prefix = ".assetninja-staging-";

} // namespace assetninja
