#include "builders/texture/coverage.hpp"

#include <functional>

namespace assetninja::texture {
namespace {

/// A texel's place in Bayer's ordered dither. No two are alike, and the highest few of any number are spread evenly.
uint32_t dither_at(uint32_t x, uint32_t y) {
    uint32_t place = 0;
    for (uint32_t bit = 0; bit < 16; ++bit) {
        place = place << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    }
    return ~place;
}

/// Coarse enough that the filter's rounding does not tell equal areas apart.
template <typename Channel>
uint16_t strength_of(const Texel<Channel>& texel) {
    return to_channel<uint16_t>(to_linear(texel, false)[3]);
}

/// A regular pattern averages to equal texels, which no scale can part. Of those with this strength, `passing` are to
/// pass. Returns the least place in the dither that does.
template <typename Channel>
uint32_t least_passing_dither(const Picture<Channel>& mip, uint16_t strength, int64_t passing) {
    std::vector<uint32_t> dithers;
    for (size_t i = 0; i < mip.texels.size(); ++i) {
        if (strength_of(mip.texels[i]) == strength) {
            dithers.push_back(dither_at(i % mip.width, i / mip.width));
        }
    }
    std::ranges::nth_element(dithers, dithers.begin() + passing - 1, std::greater());
    return dithers[passing - 1];
}

} // namespace

template <typename Channel>
void restore_coverage(Picture<Channel>& mip, double coverage, float cutoff) {
    const auto size = static_cast<double>(mip.texels.size());
    const int64_t wanted = std::llround(coverage * size);
    if (std::llround(coverage_of(mip, cutoff) * size) == wanted) {
        return;
    }
    std::vector<int64_t> counts(size_t{full<uint16_t>} + 1);
    for (const Texel<Channel>& texel : mip.texels) {
        ++counts[strength_of(texel)];
    }
    // This finds the weakest texels of which some are to pass, and how many.
    uint16_t weakest = full<uint16_t>;
    int64_t free_places = wanted;
    for (; weakest > 0 && counts[weakest] < std::max<int64_t>(free_places, 1); --weakest) {
        free_places -= counts[weakest];
    }
    if (weakest == 0) {
        return;
    }
    // These are the nearest values that pass and fail once they are rounded to 8 bits.
    const float passing = (std::ceil(cutoff * 255) - 0.49F) / 255;
    const float failing = (std::ceil(cutoff * 255) - 1) / 255;
    const float scale = passing * full<uint16_t> / static_cast<float>(weakest);

    // Equal texels that must part go far enough to either side that a block's error does not bring them back.
    const bool must_part = free_places < counts[weakest];
    const float margin = must_part ? 0.125F : 0;
    const uint32_t least = must_part && free_places > 0 ? least_passing_dither(mip, weakest, free_places) : 0;
    for (size_t i = 0; i < mip.texels.size(); ++i) {
        const uint16_t strength = strength_of(mip.texels[i]);
        float alpha = std::min(to_linear(mip.texels[i], false)[3] * scale, strength > weakest ? 1 : failing);
        if (strength == weakest) {
            const bool passes = free_places > 0 && dither_at(i % mip.width, i / mip.width) >= least;
            alpha = std::clamp(passes ? passing + margin : failing - margin, 0.0F, 1.0F);
        }
        mip.texels[i][3] = to_channel<Channel>(alpha);
    }
}

template void restore_coverage(Picture<uint8_t>&, double, float);
template void restore_coverage(Picture<uint16_t>&, double, float);
template void restore_coverage(Picture<float>&, double, float);

} // namespace assetninja::texture
