#pragma once

#include "builders/shader/options.hpp"

#include <cstdint>
#include <vector>

namespace assetninja::shader {

using Spirv = std::vector<uint32_t>;

/// SPIR-V that still has every name and every declared resource. Nothing if the request has got errors instead.
std::optional<Spirv> compile(sdk::Request& request, const Options& options);

std::string compiler_version();

} // namespace assetninja::shader
