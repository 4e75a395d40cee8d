#pragma once

#include "builders/shader/compile.hpp"

namespace assetninja::shader {

/// Validates the compiler's SPIR-V, and runs the passes that glslc runs for the same options.
Spirv optimize(const Spirv& spirv, const Options& options);

std::string optimizer_version();

} // namespace assetninja::shader
