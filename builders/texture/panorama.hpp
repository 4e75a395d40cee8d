// Makes a cube map of an equirectangular panorama. As in glTF, y is up and the axes are right-handed. The middle of the
// panorama lies along +x, and +z is to the right of it.
#pragma once

#include "builders/texture/texels.hpp"

#include <numbers>

namespace assetninja::texture {

/// This is atan2 in whole turns. The C library's differs from one machine to the next, which products must not.
inline double turns_of(double y, double x) {
    const double ratio = std::min(std::abs(x), std::abs(y)) / std::max({std::abs(x), std::abs(y), 1e-30});
    const double half = ratio / (1 + std::sqrt(1 + ratio * ratio)); // For half the angle, the series is short.
    double series = 0;
    for (int power = 15; power > 0; power -= 2) {
        series = 1.0 / power - half * half * series;
    }
    double turns = half * series * std::numbers::inv_pi;
    turns = std::abs(y) > std::abs(x) ? 0.25 - turns : turns;
    return std::copysign(x < 0 ? 0.5 - turns : turns, y);
}

/// A direction, in turns.
struct Bearing {
    double around; ///< It runs from +x towards +z.
    double down;   ///< It runs from +y.
};

/// The bearings of one place on each of the six faces. `s` runs across a face from -1 to 1, and `t` down it.
inline std::array<Bearing, 6> bearings_of(double s, double t) {
    const Bearing side{turns_of(-s, 1), turns_of(std::sqrt(1 + s * s), -t)};
    const Bearing top{turns_of(t, s), turns_of(std::sqrt(s * s + t * t), 1)};
    return {{side,
             {side.around + 0.5, side.down},
             top,
             {-top.around, 0.5 - top.down},
             {side.around + 0.25, side.down},
             {side.around - 0.25, side.down}}};
}

/// Adds `share` of the bilinear sample at a bearing to `sum`.
template <typename Channel>
void add_sample(Texel<float>& sum, float share, const Picture<Channel>& panorama, Bearing bearing, bool is_srgb) {
    const double across = (bearing.around + 1.5) * panorama.width - 0.5; // One more turn keeps it positive.
    const double down = std::max(2 * bearing.down * panorama.height - 0.5, 0.0);
    const auto left = static_cast<uint32_t>(across);
    const auto top = static_cast<uint32_t>(down);
    const std::array columns{left % panorama.width, (left + 1) % panorama.width};
    const std::array column_weights{static_cast<float>(left + 1 - across), static_cast<float>(across - left)};
    const std::array row_weights{share * static_cast<float>(top + 1 - down), share * static_cast<float>(down - top)};
    for (uint32_t y = 0; y < 2; ++y) {
        for (uint32_t x = 0; x < 2; ++x) {
            Texel<float> texel = to_linear(panorama.row(std::min(top + y, panorama.height - 1))[columns[x]], is_srgb);
            texel[3] -= 1; // Alpha is summed as what it lacks, so that an opaque panorama stays exactly so.
            for (size_t c = 0; c < 4; ++c) {
                sum[c] += texel[c] * (row_weights[y] * column_weights[x]);
            }
        }
    }
}

/// A face gets a quarter of the panorama's width. Each texel takes four samples, so that none misses a small sun.
template <typename Channel>
Picture<Channel> cube_of_panorama(const Picture<Channel>& panorama, bool is_srgb, Workers& workers) {
    const bool is_decoded = is_srgb && sizeof(Channel) == 1; // from_linear cannot encode 16 bits again.
    const uint32_t side = std::max(panorama.width / 4, 1U);
    Picture<Channel> cube(side, side, 6);
    const auto place = [&](size_t texel, double offset) {
        return 2 * (static_cast<double>(texel) + offset) / side - 1;
    };
    const auto fill_texels = [&](size_t x, size_t y) {
        std::array<Texel<float>, 6> sums{};
        sums.fill({0, 0, 0, 1});
        for (const auto& [across, down] : {std::pair(0.25, 0.25), {0.75, 0.25}, {0.25, 0.75}, {0.75, 0.75}}) {
            const std::array<Bearing, 6> bearings = bearings_of(place(x, across), place(y, down));
            for (size_t face = 0; face < 6; ++face) {
                add_sample(sums[face], 0.25F, panorama, bearings[face], is_decoded);
            }
        }
        for (size_t face = 0; face < 6; ++face) {
            cube.row(face * side + y)[x] = from_linear<Channel>(sums[face], is_decoded);
        }
    };
    workers.run_on_bands(side, size_t{6} * side, [&](size_t first, size_t end) {
        for (size_t y = first; y < end; ++y) {
            for (size_t x = 0; x < side; ++x) {
                fill_texels(x, y);
            }
        }
    });
    return cube;
}

} // namespace assetninja::texture
