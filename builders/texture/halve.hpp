// The filter of the mips: each texel is the mean, in linear light, of just the area that it covers. It reads nothing
// past an edge, so it suits tiled and clamped textures alike.
#pragma once

#include "builders/texture/texels.hpp"

namespace assetninja::texture {

struct Filter {
    bool is_srgb = false;
    bool weighs_by_alpha = false;
};

/// What texel `index` of the smaller side covers of the larger: two texels, or of an odd side, parts of three.
struct Footprint {
    Footprint(uint32_t index, uint32_t side) : first(2 * index), size(side == 1 ? 1 : 2 + side % 2) {
        const uint32_t half = side / 2;
        if (size == 3) {
            const float unit = 1.0F / static_cast<float>(side);
            weights = {static_cast<float>(half - index) * unit, static_cast<float>(half) * unit,
                       static_cast<float>(index + 1) * unit};
        } else {
            weights.fill(1.0F / static_cast<float>(size));
        }
    }

    uint32_t first;
    uint32_t size;
    std::array<float, 3> weights{};
};

template <typename Channel>
Texel<float> average(const Picture<Channel>& picture, const Footprint& columns, const Footprint& rows, Filter filter) {
    constexpr float least_weight = 1e-5F; // keeps the colour of an area that is wholly clear
    Texel<float> sum{};
    float total = 0;
    for (size_t y = 0; y < rows.size; ++y) {
        for (size_t x = 0; x < columns.size; ++x) {
            const Texel<float> texel =
                to_linear(picture.texels[(rows.first + y) * picture.width + columns.first + x], filter.is_srgb);
            const float area = rows.weights[y] * columns.weights[x];
            const float weight = filter.weighs_by_alpha ? area * std::max(texel[3], least_weight) : area;
            sum = {sum[0] + texel[0] * weight, sum[1] + texel[1] * weight, sum[2] + texel[2] * weight,
                   sum[3] + texel[3] * area};
            total += weight;
        }
    }
    const float unit = 1 / total;
    return {sum[0] * unit, sum[1] * unit, sum[2] * unit, sum[3]};
}

template <typename Channel>
Picture<float> halve(const Picture<Channel>& picture, Filter filter) {
    Picture<float> half(std::max(picture.width / 2, 1U), std::max(picture.height / 2, 1U));
    std::vector<Footprint> columns;
    columns.reserve(half.width);
    for (uint32_t x = 0; x < half.width; ++x) {
        columns.emplace_back(x, picture.width);
    }
    auto texel = half.texels.begin();
    for (uint32_t y = 0; y < half.height; ++y) {
        const Footprint rows(y, picture.height);
        for (const Footprint& column : columns) {
            *texel++ = average(picture, column, rows, filter);
        }
    }
    return half;
}

} // namespace assetninja::texture
