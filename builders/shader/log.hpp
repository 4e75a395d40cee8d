#pragma once

#include <assetninja/diagnostic.hpp>

#include <vector>

namespace assetninja::shader {

/// The messages in a log of glslang's, whose lines read "ERROR: a.vert:3: 'x' : undeclared identifier".
std::vector<Diagnostic> parse_log(std::string_view log);

} // namespace assetninja::shader
