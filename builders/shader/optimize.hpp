#pragma once

#include "builders/shader/options.hpp"
#include "builders/shader/spirv.hpp"

namespace assetninja::shader {

/// Validates what the built-in compiler has declared, and makes the code with the passes that glslc runs for the same
/// options. SPIR-V that is newer than the validator becomes the code as it is, with a warning. The code of HLSL
/// is validated once more at the end.
void optimize(Compiled& compiled, const Options& options, int target);

std::string optimizer_version();

} // namespace assetninja::shader
