#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::shader {

/// HLSL's registers b0, t0 and u0 are three places in Direct3D but one in Vulkan, and the compiler does not say so.
void warn_of_shared_bindings(const Value& reflection, sdk::Request& request);

} // namespace assetninja::shader
