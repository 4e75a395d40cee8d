// DXC lays out a block by GLSL's std140 or std430, except that a vector is aligned like its components unless it would
// then cross a multiple of 16 bytes. glslang follows that rule for some members, but not for the size of a struct, for
// push constants or for global variables.
#pragma once

#include "builders/shader/spirv.hpp"

#include <map>

namespace assetninja::shader::hlsl {

/// The offsets that the source gives, by `member_path`. The SPIR-V cannot tell them from those that glslang has chosen.
using DeclaredOffsets = std::map<std::string, uint32_t>;

/// `parent` is the name of a block, or the path of a member that is a struct.
inline std::string member_path(const std::string& parent, size_t index) {
    return parent + "." + std::to_string(index);
}

/// Changes the offsets and strides of every block to DXC's. Throws if two members overlap.
void lay_out_blocks(Spirv& spirv, const DeclaredOffsets& offsets);

} // namespace assetninja::shader::hlsl
