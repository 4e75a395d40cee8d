#pragma once

#include <assetninja/diagnostic.hpp>

#include <vector>

namespace assetninja::shader {

using Diagnostics = std::vector<Diagnostic>;

size_t count_errors(const Diagnostics& diagnostics);

/// Returns the messages in what glslc, dxc or slangc has printed. Their lines start with "a.vert:3: error: ",
/// "a.hlsl:3:7: error: " and "a.slang(3): error 30015: ". Other lines, which quote the source, are left out.
Diagnostics parse_output(std::string_view output);

/// Returns the messages in a log of glslang's, whose lines read "ERROR: a.vert:3: 'x' : undeclared identifier".
Diagnostics parse_log(std::string_view log);

} // namespace assetninja::shader
