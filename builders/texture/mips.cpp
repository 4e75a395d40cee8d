#include "builders/texture/mips.hpp"

#include "builders/texture/encode.hpp"
#include "builders/texture/halve.hpp"

#include <functional>

namespace assetninja::texture {
namespace {

/// The share of the texels that pass the alpha test.
template <typename Channel>
double coverage_of(const Picture<Channel>& picture, float cutoff) {
    const auto passes = [&](const Texel<Channel>& texel) { return texel[3] >= cutoff * full<Channel>; };
    return static_cast<double>(std::ranges::count_if(picture.texels, passes)) / picture.texels.size();
}

/// Averaging pulls alpha to one side of the cutoff, and foliage would thin out with distance. This scales it back.
void restore_coverage(Picture<float>& mip, double coverage, float cutoff) {
    std::vector<float> alphas(mip.texels.size());
    std::ranges::transform(mip.texels, alphas.begin(), [](const Texel<float>& texel) { return texel[3]; });
    const auto wanted = std::llround(coverage * static_cast<double>(alphas.size()));
    if (wanted == 0 || coverage_of(mip, cutoff) == static_cast<double>(wanted) / static_cast<double>(alphas.size())) {
        return;
    }
    std::ranges::nth_element(alphas, alphas.begin() + wanted - 1, std::greater());
    const float weakest = alphas[wanted - 1];
    if (weakest > 0) {
        // To the least that still passes once it is rounded to 8 bits.
        const float scale = (std::ceil(cutoff * 255) - 0.49F) / 255 / weakest;
        for (Texel<float>& texel : mip.texels) {
            texel[3] = std::min(texel[3] * scale, 1.0F);
        }
    }
}

void renormalise(Picture<float>& mip) {
    for (Texel<float>& texel : mip.texels) {
        const float x = texel[0] - 0.5F;
        const float y = texel[1] - 0.5F;
        const float z = texel[2] - 0.5F;
        const float length = std::sqrt(x * x + y * y + z * z);
        const float scale = 0.5F / length;
        texel = length > 0.005F ? Texel<float>{x * scale + 0.5F, y * scale + 0.5F, z * scale + 0.5F, texel[3]}
                                : Texel<float>{0.5F, 0.5F, 1, texel[3]};
    }
}

template <typename Channel>
std::vector<Level> make_levels_of(const Picture<Channel>& picture, const Choice& choice, const Options& options) {
    std::vector<Level> levels;
    const auto fits = [&](const auto& mip) { return std::max(mip.width, mip.height) <= options.max_size; };
    const auto is_last = [&](const auto& mip) { return options.mips ? mip.texels.size() == 1 : fits(mip); };
    // The alpha of an EXR file has been multiplied in.
    const Filter filter{choice.is_color(),
                        choice.is_color() && choice.usage != Usage::opaque_color && !std::is_same_v<Channel, float>};
    const double coverage = choice.usage == Usage::cutout ? coverage_of(picture, options.alpha_cutoff) : 0;

    if (fits(picture)) {
        levels.push_back({picture.width, picture.height, encode(picture, choice, options.quality)});
    }
    std::optional<Picture<float>> next = is_last(picture) ? std::nullopt : std::optional(halve(picture, filter));
    while (next) {
        // Each mip comes from the plain average above it, so that the corrections do not add up.
        Picture<float> mip = std::move(*next);
        next = is_last(mip) ? std::nullopt : std::optional(halve(mip, filter));
        if (!fits(mip)) {
            continue;
        }
        if (choice.usage == Usage::normal) {
            renormalise(mip);
        } else if (choice.usage == Usage::cutout) {
            restore_coverage(mip, coverage, options.alpha_cutoff);
        }
        levels.push_back({mip.width, mip.height, encode(mip, choice, options.quality)});
    }
    return levels;
}

} // namespace

std::vector<Level> make_levels(const Image& image, const Choice& choice, const Options& options) {
    return std::visit([&](const auto& picture) { return make_levels_of(picture, choice, options); }, image);
}

} // namespace assetninja::texture
