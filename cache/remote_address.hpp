#pragma once

#include "cache/network/network.hpp"

namespace assetninja {

/// Reads the value of ASSETNINJA_REMOTE_CACHE, and the variables that say how to log in there. It throws if one is
/// malformed, without quoting a secret.
RemoteAddress read_remote_address(std::string_view text);

/// Returns the variable's value, or "" if it is not set. It throws if the path is relative: a build starts in a folder
/// of CMake's choosing, so such a path would not mean what its author had in mind.
std::string absolute_path_in(const char* variable);

} // namespace assetninja
