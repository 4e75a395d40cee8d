#include "builders/texture/palettes.hpp"

#include "builders/texture/texels.hpp"

#include <unordered_set>

namespace assetninja::texture {
namespace {

/// Whether one colour covers two thirds of an image, as black does in a map of emission.
bool has_background(const Image& image) {
    std::vector<Texel<float>> sample = sample_texels(image);
    const auto middle = sample.begin() + std::ssize(sample) / 2;
    std::ranges::nth_element(sample, middle);
    return std::ranges::count(sample, *middle) * 3 > std::ssize(sample) * 2;
}

/// Outside strips, there may be `few` colours.
bool has_few_colors(const Picture<uint8_t>& picture, size_t few, bool may_have_strips) {
    constexpr size_t most_in_strips = 4096;
    std::unordered_set<uint32_t> colors;
    size_t changes = 0;
    const auto color_at = [&](size_t i) { return std::bit_cast<uint32_t>(picture.texels[i]); };
    const size_t most_changes = may_have_strips ? picture.texels.size() / 50 : 0;
    for (size_t i = 0; i < picture.texels.size(); ++i) {
        if (i < picture.width || (color_at(i) != color_at(i - 1) && color_at(i) != color_at(i - picture.width))) {
            ++changes;
            colors.insert(color_at(i));
            if (colors.size() > (changes < most_changes ? most_in_strips : few)) {
                return false;
            }
        }
    }
    return true;
}

/// In every layout of a table, each run of `side` texels in a row is a ramp, and the next run starts again from near
/// the start of this one.
template <typename Channel>
bool has_ramps(const Picture<Channel>& picture, size_t side) {
    const auto distance = [&](size_t a, size_t b) {
        const Texel<float> first = to_linear(picture.texels[a], false);
        const Texel<float> second = to_linear(picture.texels[b], false);
        return std::abs(first[0] - second[0]) + std::abs(first[1] - second[1]) + std::abs(first[2] - second[2]);
    };
    size_t runs = 0;
    size_t ramps = 0;
    for (size_t start = 0; start + side < picture.texels.size(); start += side * (side / 8 | 1)) {
        float path = 0;
        for (size_t i = start + 1; i < start + side; ++i) {
            path += distance(i - 1, i);
        }
        const float span = distance(start, start + side - 1);
        ++runs;
        ramps += path < 2 * span && distance(start + side - 1, start + side) > span / 2 ? 1 : 0;
    }
    return ramps * 4 > runs * 3;
}

} // namespace

bool is_palette(const Image& image, bool is_color) {
    constexpr size_t small = size_t{256} * 256;
    constexpr size_t largest = size_t{1024} * 1024;
    const auto* picture = std::get_if<Picture<uint8_t>>(&image);
    if (picture == nullptr || picture->texels.size() > largest) {
        return false;
    }
    const bool is_small = picture->texels.size() <= small;
    if (!is_small && has_background(image)) {
        return false;
    }
    // Grey never has more than 256 colours, and large maps of data often have no more, though they are not pixel art.
    const bool is_opaque_grey = is_grey(image) && is_opaque(image);
    return has_few_colors(*picture, is_opaque_grey || (!is_small && !is_color) ? 16 : 256, !is_opaque_grey);
}

bool is_look_up_table(const Image& image, const NameFacts& name) {
    if (name.says_look_up_table) {
        return true;
    }
    return std::visit(
        [](const auto& picture) {
            const auto side = static_cast<size_t>(std::lround(std::cbrt(picture.texels.size())));
            return side >= 8 && side * side * side == picture.texels.size() && picture.width % side == 0 &&
                   (std::min(picture.width, picture.height) == side || has_ramps(picture, side));
        },
        image);
}

} // namespace assetninja::texture
