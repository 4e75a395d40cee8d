#pragma once

#include "builders/shader/options.hpp"
#include "builders/shader/spirv.hpp"

namespace assetninja::shader {

/// The shader's interface as JSON. It has what is declared, used or not, in an order of its own, so that no edit to a
/// function's body changes it. That takes SPIR-V that has not been optimised.
std::string reflect(Spirv spirv, const Options& options);

std::string reflector_version();

} // namespace assetninja::shader
