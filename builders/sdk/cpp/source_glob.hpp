#pragma once

#include <assetninja/glob.hpp>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace assetninja::sdk {

/// Returns the source paths that `glob` matches in any of the folders. They are the ones that the build watches for
/// that glob.
std::set<std::string> match_sources(const std::vector<std::filesystem::path>& source_dirs, const Glob& glob);

} // namespace assetninja::sdk
