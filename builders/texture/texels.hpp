// Between a file's texels and linear light, and what all the texels of a picture have in common.
#pragma once

#include "builders/texture/image.hpp"
#include "builders/texture/workers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace assetninja::texture {

template <typename Channel>
constexpr bool is_float = std::is_same_v<Channel, float>;

/// The value that stands for 1.
template <typename Channel>
constexpr Channel full = is_float<Channel> ? 1 : std::numeric_limits<Channel>::max();

constexpr float largest_half = 65504;

/// These go by 8-bit value, by 16-bit value, and by linear light in 16 bits.
extern const std::array<float, 256> linear_of_srgb8;
const std::vector<float>& linear_of_srgb16();
extern const std::vector<uint8_t> srgb8_of_linear;

/// Floats are linear already.
template <typename Channel>
inline Texel<float> to_linear(const Texel<Channel>& texel, bool is_srgb) {
    constexpr float unit = 1.0F / full<Channel>;
    if constexpr (!is_float<Channel>) {
        if (is_srgb) {
            const float* table = sizeof(Channel) == 1 ? linear_of_srgb8.data() : linear_of_srgb16().data();
            return {table[texel[0]], table[texel[1]], table[texel[2]], texel[3] * unit};
        }
    }
    return {texel[0] * unit, texel[1] * unit, texel[2] * unit, texel[3] * unit};
}

/// An integer channel holds the values from 0 to 1.
template <typename Channel>
inline Channel to_channel(float value) {
    if constexpr (is_float<Channel>) {
        return value;
    } else {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround is a call
        return static_cast<Channel>(std::min(std::max(value, 0.0F), 1.0F) * full<Channel> + 0.5F);
    }
}

/// Only 8 bits can be made sRGB.
template <typename Channel>
inline Texel<Channel> from_linear(const Texel<float>& texel, bool is_srgb) {
    if constexpr (sizeof(Channel) == 1) {
        if (is_srgb) {
            const auto encode = [](float value) { return srgb8_of_linear[to_channel<uint16_t>(value)]; };
            return {encode(texel[0]), encode(texel[1]), encode(texel[2]), to_channel<uint8_t>(texel[3])};
        }
    }
    return {to_channel<Channel>(texel[0]), to_channel<Channel>(texel[1]), to_channel<Channel>(texel[2]),
            to_channel<Channel>(texel[3])};
}

/// Calls `change` with each texel.
template <typename Channel, typename Change>
void change_texels(Picture<Channel>& picture, Workers& workers, Change change) {
    workers.run_on_bands(picture.rows(), picture.width, [&](size_t first, size_t end) {
        std::for_each(picture.row(first), picture.row(first) + (end - first) * picture.width, change);
    });
}

/// Gives an image another depth. The flags tell whether it holds sRGB and whether it is to hold sRGB.
template <typename To>
Picture<To> convert(Image image, bool from_srgb, bool to_srgb, Workers& workers) {
    if (auto* same = std::get_if<Picture<To>>(&image); same != nullptr && (is_float<To> || from_srgb == to_srgb)) {
        return std::move(*same);
    }
    return std::visit(
        [&](const auto& picture) {
            Picture<To> result(picture.width, picture.height, picture.slices);
            workers.run_on_bands(picture.rows(), picture.width, [&](size_t first, size_t end) {
                for (size_t i = first * picture.width; i < end * picture.width; ++i) {
                    result.texels[i] = from_linear<To>(to_linear(picture.texels[i], from_srgb), to_srgb);
                }
            });
            return result;
        },
        image);
}

/// Whether `holds` is true of every texel. It looks at many at a time, so that the compiler can use vectors.
template <typename Channel, typename Test>
bool all_texels(const Picture<Channel>& picture, Test holds) {
    for (size_t y = 0; y < picture.rows(); ++y) {
        unsigned failures = 0;
        const Texel<Channel>* row = picture.row(y);
        for (size_t x = 0; x < picture.width; ++x) {
            failures |= holds(row[x]) ? 0U : 1U;
        }
        if (failures != 0) {
            return false;
        }
    }
    return true;
}

/// Some thousands of texels from all over a picture, with their values from 0 to 1 but as they are stored.
std::vector<Texel<float>> sample_texels(const Image& image);

bool is_opaque(const Image& image);

/// Whether red, green and blue are equal throughout.
bool is_grey(const Image& image);

/// The same, but for the noise that a lossy file or a careless export leaves.
bool is_nearly_grey(const Image& image);

/// Limits each value to ±`limit`, makes 0 of what is not a number, and returns how many it has changed.
size_t clamp_values(Picture<float>& picture, float limit);

} // namespace assetninja::texture
