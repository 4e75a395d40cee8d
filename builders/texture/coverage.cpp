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

/// The value of which `count` are as great or greater, if ties are left aside.
template <typename Number>
Number least_of_greatest(std::vector<Number> values, int64_t count) {
    std::ranges::nth_element(values, values.begin() + count - 1, std::greater());
    return values[count - 1];
}

} // namespace

template <typename Channel>
void restore_coverage(Picture<Channel>& mip, double coverage, float cutoff) {
    const auto size = static_cast<double>(mip.texels.size());
    const int64_t wanted = std::llround(coverage * size);
    if (std::llround(coverage_of(mip, cutoff) * size) == wanted) {
        return;
    }
    // The nearest values that pass and fail once they are rounded to 8 bits.
    const float passing = (std::ceil(cutoff * 255) - 0.49F) / 255;
    const float failing = (std::ceil(cutoff * 255) - 1) / 255;

    std::vector<uint16_t> strengths(mip.texels.size());
    std::ranges::transform(mip.texels, strengths.begin(), strength_of<Channel>);
    const uint16_t weakest = least_of_greatest(strengths, std::max<int64_t>(wanted, 1));
    if (weakest == 0) {
        return;
    }
    const float scale = passing * full<uint16_t> / static_cast<float>(weakest);
    std::vector<size_t> ties;
    std::vector<uint32_t> dithers;
    int64_t free_places = wanted;
    for (size_t i = 0; i < strengths.size(); ++i) {
        const float scaled = to_linear(mip.texels[i], false)[3] * scale;
        mip.texels[i][3] = to_channel<Channel>(
            strengths[i] == weakest ? passing : std::min(scaled, strengths[i] > weakest ? 1 : failing));
        if (strengths[i] == weakest) {
            ties.push_back(i);
            dithers.push_back(dither_at(i % mip.width, i / mip.width));
        }
        free_places -= strengths[i] > weakest ? 1 : 0;
    }
    if (free_places == std::ssize(ties)) {
        return;
    }
    // A regular pattern averages to equal texels, which no scale can part. They go to either side of the cutoff, and
    // far enough that a block's error does not bring them back.
    constexpr float margin = 0.125F;
    const uint32_t least = free_places > 0 ? least_of_greatest(dithers, free_places) : 0;
    for (size_t i = 0; i < ties.size(); ++i) {
        const bool passes = free_places > 0 && dithers[i] >= least;
        mip.texels[ties[i]][3] =
            to_channel<Channel>(std::clamp(passes ? passing + margin : failing - margin, 0.0F, 1.0F));
    }
}

template void restore_coverage(Picture<uint8_t>&, double, float);
template void restore_coverage(Picture<uint16_t>&, double, float);
template void restore_coverage(Picture<float>&, double, float);

} // namespace assetninja::texture
