// The filter of the mips: each texel is the mean, in linear light, of just the area that it covers. It reads nothing
// past an edge, so it suits tiled and clamped textures alike.
#pragma once

#include "builders/texture/image.hpp"
#include "builders/texture/workers.hpp"

namespace assetninja::texture {

struct Filter {
    bool is_srgb = false;
    bool weighs_by_alpha = false;
    bool halves_slices = false;
};

Image halve(const Image& image, Filter filter, Workers& workers);

} // namespace assetninja::texture
