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

/// `s` runs across a face from -1 to 1, and `t` down it.
inline std::array<double, 3> direction_on_face(size_t face, double s, double t) {
    const std::array<std::array<double, 3>, 6> by_face{
        {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
    return by_face.at(face);
}

/// Adds `share` of the bilinear sample in a direction to `sum`.
template <typename Channel>
void add_sample(Texel<float>& sum, float share, const Picture<Channel>& panorama, std::array<double, 3> direction,
                bool is_srgb) {
    const auto [x, y, z] = direction;
    const double across = (turns_of(z, x) + 1.5) * panorama.width - 0.5; // One more turn keeps it positive.
    const double down = std::max(2 * turns_of(std::sqrt(x * x + z * z), y) * panorama.height - 0.5, 0.0);
    for (const size_t row : {static_cast<size_t>(down), static_cast<size_t>(down) + 1}) {
        for (const size_t column : {static_cast<size_t>(across), static_cast<size_t>(across) + 1}) {
            const auto weight = static_cast<float>(share * (1 - std::abs(across - static_cast<double>(column))) *
                                                   (1 - std::abs(down - static_cast<double>(row))));
            const Texel<float> texel =
                to_linear(panorama.row(std::min<size_t>(row, panorama.height - 1))[column % panorama.width], is_srgb);
            // Alpha is summed as what it lacks, so that an opaque panorama stays exactly so.
            sum = {sum[0] + texel[0] * weight, sum[1] + texel[1] * weight, sum[2] + texel[2] * weight,
                   sum[3] - (1 - texel[3]) * weight};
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
    workers.run_on_bands(cube.rows(), side, [&](size_t first, size_t end) {
        for (size_t y = first; y < end; ++y) {
            for (size_t x = 0; x < side; ++x) {
                Texel<float> sum{0, 0, 0, 1};
                for (const double down : {0.25, 0.75}) {
                    for (const double across : {0.25, 0.75}) {
                        add_sample(sum, 0.25F, panorama,
                                   direction_on_face(y / side, place(x, across), place(y % side, down)), is_decoded);
                    }
                }
                cube.row(y)[x] = from_linear<Channel>(sum, is_decoded);
            }
        }
    });
    return cube;
}

} // namespace assetninja::texture
