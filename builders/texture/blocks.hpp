#pragma once

#include "builders/texture/choice.hpp"

namespace assetninja::texture {

/// The blocks of a BC or ASTC format, row by row.
std::string compress(const Picture<uint8_t>& picture, const Choice& choice, Quality quality);

} // namespace assetninja::texture
