// Between a file's texels and linear light.
#pragma once

#include "builders/texture/image.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace assetninja::texture {

/// The value that stands for 1.
template <typename Channel>
constexpr Channel full = std::is_same_v<Channel, float> ? 1 : std::numeric_limits<Channel>::max();

constexpr float largest_half = 65504;

/// By 8-bit value, by 16-bit value, and by linear light in 16 bits.
extern const std::array<float, 256> linear_of_srgb8;
const std::vector<float>& linear_of_srgb16();
extern const std::vector<uint8_t> srgb8_of_linear;

/// Floats are linear already.
template <typename Channel>
inline Texel<float> to_linear(const Texel<Channel>& texel, bool is_srgb) {
    constexpr float unit = 1.0F / full<Channel>;
    if constexpr (!std::is_same_v<Channel, float>) {
        if (is_srgb) {
            const float* table = sizeof(Channel) == 1 ? linear_of_srgb8.data() : linear_of_srgb16().data();
            return {table[texel[0]], table[texel[1]], table[texel[2]], texel[3] * unit};
        }
    }
    return {texel[0] * unit, texel[1] * unit, texel[2] * unit, texel[3] * unit};
}

template <typename Channel>
Channel to_unorm(float value) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround is a call
    return static_cast<Channel>(std::min(std::max(value, 0.0F), 1.0F) * full<Channel> + 0.5F);
}

inline Texel<uint8_t> to_8_bits(const Texel<float>& texel, bool is_srgb) {
    const auto encode = [&](float value) {
        return is_srgb ? srgb8_of_linear[to_unorm<uint16_t>(value)] : to_unorm<uint8_t>(value);
    };
    return {encode(texel[0]), encode(texel[1]), encode(texel[2]), to_unorm<uint8_t>(texel[3])};
}

/// Limits each value to ±`limit`, makes 0 of what is not a number, and returns how many it has changed.
size_t clamp_values(Picture<float>& picture, float limit);

} // namespace assetninja::texture
