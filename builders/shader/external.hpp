// Compilers that are programs of their own: glslc, dxc and slangc.
//
// Nothing observes a stock builder, so a compiler must read no file of the project that the request has not declared.
// It is run in a scratch folder that holds the source with its includes expanded, and for Slang the imported modules.
#pragma once

#include "builders/shader/options.hpp"
#include "builders/shader/spirv.hpp"

namespace assetninja::shader {

/// Compiles the request's source for a minor version of Vulkan. The result has `declared` only if the options ask for a
/// reflection. The code is as the compiler wrote it, and our validator does not see it.
Compiled compile_externally(sdk::ProcessJob& request, const Options& options, int target);

} // namespace assetninja::shader
