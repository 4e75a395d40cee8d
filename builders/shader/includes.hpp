// Where an include file is, and how a shader came to it. The rules are the same for every compiler.
#pragma once

#include "builders/shader/tokens.hpp"

#include <assetninja/builder.hpp>

namespace assetninja::shader {

constexpr size_t max_include_depth = 100;

/// Returns the source path that `name` has beside the file `from`. With an empty `from`, it is taken from the root.
std::string include_path(const std::string& from, std::string name);

/// Returns the source paths that a directive of `from` may include, in the order in which they are tried. The list is
/// empty unless it is an `#include` with a name in quotes or angle brackets.
std::vector<std::string> include_paths(const std::string& from, const Directive& directive);

/// Returns the name in an `#include`, without its quotes or brackets.
std::string included_name(const Directive& directive);

/// These are the notes and errors that every way of including has in common.
std::string included_from(const std::string& source, int line);
std::string missing_include(std::string_view name);
Error nested_too_deeply(const std::string& path);

/// Gives a diagnostic in a file outside the source folders that file's real path, which an editor can open.
void locate_outside_file(Diagnostic& diagnostic, sdk::Request& request);

} // namespace assetninja::shader
