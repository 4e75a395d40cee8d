// What becomes of colour where alpha hides it.
#pragma once

#include "builders/texture/texels.hpp"

namespace assetninja::texture {

/// Gives each wholly clear texel near a visible one the colour of the nearest, since a filter mixes the two. Those
/// further away keep theirs, which leaves a sprite's empty space cheap to compress.
void bleed(Image& image, Workers& workers);

/// Multiplies in linear light.
void multiply_by_alpha(Image& image, bool is_srgb, Workers& workers);

void divide_by_alpha(Picture<float>& picture, Workers& workers);

} // namespace assetninja::texture
