// The work on glslang's syntax tree that gives an HLSL shader the interface that DXC gives it.
#pragma once

#include "builders/shader/hlsl/layout.hpp"
#include "builders/shader/hlsl/rewrite.hpp"

namespace glslang {
class TIntermediate;
} // namespace glslang

namespace assetninja::shader::hlsl {

/// Makes blocks of the variables that have twins, and gives all variables the bindings and the locations that DXC
/// would. Returns the errors for what cannot be given its place.
Diagnostics place_interface(glslang::TIntermediate& tree, const Rewritten& source);

DeclaredOffsets find_declared_offsets(const glslang::TIntermediate& tree);

} // namespace assetninja::shader::hlsl
