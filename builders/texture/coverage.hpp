// Averaging pulls alpha to one side of the cutoff, so with distance foliage would thin out and a fence turn solid.
#pragma once

#include "builders/texture/texels.hpp"

namespace assetninja::texture {

/// The share of the texels that pass the alpha test.
template <typename Channel>
double coverage_of(const Picture<Channel>& picture, float cutoff) {
    const auto passes = [&](const Texel<Channel>& texel) { return texel[3] >= cutoff * full<Channel>; };
    return static_cast<double>(std::ranges::count_if(picture.texels, passes)) / picture.texels.size();
}

/// Changes alpha so that this share passes, to the nearest texel.
template <typename Channel>
void restore_coverage(Picture<Channel>& mip, double coverage, float cutoff);

} // namespace assetninja::texture
