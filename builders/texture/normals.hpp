// What the texels of a normal map say of its kind.
#pragma once

#include "builders/texture/texels.hpp"

#include <optional>

namespace assetninja::texture {

/// A map of two channels has just x and y, and fills blue with 0 or 1. This is that value.
template <typename Channel>
std::optional<float> filler_of_blue(const Picture<Channel>& picture) {
    const auto is_empty = [](const auto& texel) { return texel[2] <= 0.04F * full<Channel>; }; // JPEG adds noise
    const auto is_full = [](const auto& texel) { return texel[2] == full<Channel>; };
    if (std::ranges::all_of(picture.texels, is_empty)) {
        return 0.0F;
    }
    return std::ranges::all_of(picture.texels, is_full) ? std::optional(1.0F) : std::nullopt;
}

/// With z worked out of x and y if the map has only those.
template <typename Channel>
std::array<float, 3> direction_of(const Texel<Channel>& texel, bool has_two_channels) {
    const Texel<float> values = to_linear(texel, false);
    const float x = 2 * values[0] - 1;
    const float y = 2 * values[1] - 1;
    return {x, y, has_two_channels ? std::sqrt(std::max(1 - x * x - y * y, 0.0F)) : 2 * values[2] - 1};
}

/// Of a sample of a picture's texels.
struct Directions {
    int texels = 0;
    int black = 0; ///< As the unused parts of an atlas may be.
    int unit = 0;
    int backward = 0;           ///< Unit vectors with a negative z.
    std::array<float, 2> sum{}; ///< Of the unit vectors' x and y.

    /// Enough to believe a name.
    bool are_plausible() const { return unit * 4 >= texels; }

    /// As in object space. A few are just the blurred edges of an atlas.
    bool need_sign_of_z() const { return backward * 50 > unit; }

    /// Enough to go by without a name. Light grey and sky blue are unit vectors too, but they lean to one side.
    bool are_surely_normals() const {
        return are_plausible() && !need_sign_of_z() && unit * 10 >= (texels - black) * 9 &&
               std::hypot(sum[0], sum[1]) < 0.1F * static_cast<float>(unit);
    }
};

template <typename Channel>
Directions survey_directions(const Picture<Channel>& picture, bool has_two_channels) {
    Directions found;
    const size_t step = picture.texels.size() / 4096 | 1;
    for (size_t i = 0; i < picture.texels.size(); i += step) {
        const auto [x, y, z] = direction_of(picture.texels[i], has_two_channels);
        ++found.texels;
        found.black += std::max({x, y, z}) < -0.9F ? 1 : 0;
        if (std::abs(std::hypot(x, y, z) - 1) < 0.2F) {
            ++found.unit;
            found.backward += z < -0.1F ? 1 : 0;
            found.sum = {found.sum[0] + x, found.sum[1] + y};
        }
    }
    return found;
}

/// Of a picture that is known or said to be a normal map.
template <typename Channel>
Directions survey_normal_map(const Picture<Channel>& picture) {
    return survey_directions(picture, filler_of_blue(picture).has_value());
}

/// A map of two channels with its z, without which a mean of its texels has no length to restore.
template <typename Channel>
Picture<Channel> with_z(Picture<Channel> picture) {
    for (Texel<Channel>& texel : picture.texels) {
        const float blue = direction_of(texel, true)[2] / 2 + 0.5F;
        if constexpr (std::is_same_v<Channel, float>) {
            texel[2] = blue;
        } else {
            texel[2] = to_unorm<Channel>(blue);
        }
    }
    return picture;
}

} // namespace assetninja::texture
