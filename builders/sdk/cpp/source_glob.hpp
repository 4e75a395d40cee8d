#pragma once

#include <assetninja/glob.hpp>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace assetninja::sdk {

/// The source paths that `glob` matches in any of the folders: the same that the build watches for that glob.
std::set<std::string> match_sources(const std::vector<std::filesystem::path>& source_dirs, const Glob& glob);

} // namespace assetninja::sdk
