#include "builders/texture/mips.hpp"

#include "builders/texture/alpha.hpp"
#include "builders/texture/coverage.hpp"
#include "builders/texture/halve.hpp"
#include "builders/texture/normals.hpp"

namespace assetninja::texture {
namespace {

Image to_depth_of_format(Image image, const Choice& choice, Workers& workers) {
    const bool is_srgb = is_color(choice.usage);
    if (choice.format.has_floats()) {
        return convert<float>(std::move(image), is_srgb, false, workers);
    }
    if (choice.format.has_16_bits()) {
        return convert<uint16_t>(std::move(image), is_srgb, false, workers);
    }
    return convert<uint8_t>(std::move(image), is_srgb, choice.is_srgb(), workers);
}

uint32_t longest_side(const Image& image, Shape shape) {
    const auto [width, height, slices] = sides_of(image);
    return std::max({width, height, shape == Shape::volume ? slices : 1});
}

} // namespace

std::vector<Image> make_levels(Assembly assembly, const Choice& choice, const Options& options, Workers& workers) {
    std::optional<Image> next = to_depth_of_format(std::move(assembly.image), choice, workers);
    const bool hides_color = has_opacity(choice.usage) && !choice.is_opaque && !assembly.is_premultiplied;
    const Filter filter{choice.is_srgb(), hides_color, choice.shape == Shape::volume};
    const std::optional<float> filler = choice.usage == Usage::normal ? filler_of_blue(*next) : std::nullopt;
    const bool needs_z = filler && choice.format.encoding != Encoding::bc5;
    if (filler && !needs_z) { // BC5 drops blue, so the image need not be copied to keep it.
        next = with_z(std::move(*next), workers);
    }
    const double coverage =
        choice.usage == Usage::cutout
            ? std::visit([&](const auto& picture) { return coverage_of(picture, options.alpha_cutoff); }, *next)
            : 0;

    std::vector<Image> levels;
    for (bool is_source = true; next; is_source = false) {
        // Each mip comes from the plain average above it, so that the corrections do not add up.
        Image level = *std::exchange(next, std::nullopt);
        const uint32_t side = longest_side(level, choice.shape);
        if (side > (options.mips ? 1 : options.max_size)) {
            next =
                is_source && needs_z ? halve(with_z(level, workers), filter, workers) : halve(level, filter, workers);
        }
        if (side > options.max_size) {
            continue;
        }
        if (!is_source && choice.usage == Usage::normal) {
            renormalise(level, filler, workers);
        } else if (!is_source && choice.usage == Usage::cutout) {
            std::visit([&](auto& picture) { restore_coverage(picture, coverage, options.alpha_cutoff); }, level);
        }
        if (hides_color && choice.is_premultiplied) {
            multiply_by_alpha(level, choice.is_srgb(), workers);
        } else if (hides_color && options.bleeds) {
            bleed(level, workers);
        }
        levels.push_back(std::move(level));
    }
    return levels;
}

} // namespace assetninja::texture
