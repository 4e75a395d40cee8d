#include "builders/texture/mips.hpp"

#include "builders/texture/coverage.hpp"
#include "builders/texture/encode.hpp"
#include "builders/texture/halve.hpp"
#include "builders/texture/normals.hpp"

namespace assetninja::texture {
namespace {

void renormalise(Picture<float>& mip, std::optional<float> filler) {
    for (Texel<float>& texel : mip.texels) {
        const float x = texel[0] - 0.5F;
        const float y = texel[1] - 0.5F;
        const float z = texel[2] - 0.5F;
        const float length = std::sqrt(x * x + y * y + z * z);
        const float scale = 0.5F / length;
        texel = length > 0.005F ? Texel<float>{x * scale + 0.5F, y * scale + 0.5F, z * scale + 0.5F, texel[3]}
                                : Texel<float>{0.5F, 0.5F, 1, texel[3]};
        texel[2] = filler.value_or(texel[2]);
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
    const std::optional<float> filler = choice.usage == Usage::normal ? filler_of_blue(picture) : std::nullopt;

    if (fits(picture)) {
        levels.push_back({picture.width, picture.height, encode(picture, choice, options.quality)});
    }
    std::optional<Picture<float>> next;
    if (!is_last(picture)) {
        next = filler ? halve(with_z(picture), filter) : halve(picture, filter);
    }
    while (next) {
        // Each mip comes from the plain average above it, so that the corrections do not add up.
        Picture<float> mip = std::move(*next);
        next = is_last(mip) ? std::nullopt : std::optional(halve(mip, filter));
        if (!fits(mip)) {
            continue;
        }
        if (choice.usage == Usage::normal) {
            renormalise(mip, filler);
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
