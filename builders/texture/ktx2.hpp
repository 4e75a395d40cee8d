#pragma once

#include "builders/texture/mips.hpp"

namespace assetninja::texture {

/// A KTX 2.0 file. `zstd` is the level of its supercompression, or 0 for none.
std::string write_ktx2(std::vector<Level> levels, const Choice& choice, int zstd);

} // namespace assetninja::texture
