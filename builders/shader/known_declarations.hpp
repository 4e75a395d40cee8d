#pragma once

#include "builders/shader/spirv.hpp"

namespace assetninja::shader {

/// Returns a module with only what a reflection needs. It has no functions, and nothing that rests on a type or a
/// constant that is newer than SPIRV-Cross, which would refuse the whole module. Throws if a resource rests on one.
Spirv known_declarations(Spirv& spirv);

} // namespace assetninja::shader
