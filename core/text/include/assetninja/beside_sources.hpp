// A source folder may also be an OUTPUT_DIR. A file there is a product, and so no source and no match of a glob, if the
// folder's ownership list says that a build wrote it. The build and the SDKs must agree on that.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace assetninja {

/// Such a folder has this as its lock, in place of the marker that would make scans skip it.
constexpr std::string_view beside_sources_marker = ".assetninja-source-lock";

/// Returns the paths that the text of an ownership list has as written by a build. A line is added before its file is
/// put in place, so a list that is read after a folder was listed has all the products that were seen there.
std::unordered_set<std::string> read_written_paths(std::string_view list);

} // namespace assetninja
