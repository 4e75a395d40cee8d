#include "builders/texture/halve.hpp"

#include "builders/texture/texels.hpp"

#include <span>

namespace assetninja::texture {
namespace {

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
struct WeightedRow {
    const Texel<Channel>* texels;
    float weight;
};

template <typename Channel>
inline Texel<Channel> average(std::span<const WeightedRow<Channel>> rows, const Footprint& columns, Filter filter) {
    constexpr float least_weight = 1e-5F; // This keeps the colour of an area that is wholly clear.
    Texel<float> sum{};
    float total = 0;
    float whole_area = 0;
    for (const WeightedRow<Channel>& row : rows) {
        for (size_t x = 0; x < columns.size; ++x) {
            const Texel<float> texel = to_linear(row.texels[columns.first + x], filter.is_srgb);
            const float area = row.weight * columns.weights[x];
            const float weight = filter.weighs_by_alpha ? area * std::max(texel[3], least_weight) : area;
            sum = {sum[0] + texel[0] * weight, sum[1] + texel[1] * weight, sum[2] + texel[2] * weight,
                   sum[3] + texel[3] * area};
            total += weight;
            whole_area += area;
        }
    }
    return from_linear<Channel>({sum[0] / total, sum[1] / total, sum[2] / total, sum[3] / whole_area}, filter.is_srgb);
}

/// Rounds a half to even, or each level would be brighter than the last.
inline uint8_t quarter_of(unsigned sum) {
    return static_cast<uint8_t>((sum + 1 + (sum >> 2U & 1)) >> 2U);
}

/// This is the common case, in integers: 8 bits and squares of four texels.
void halve_squares(std::span<const WeightedRow<uint8_t>> rows, Filter filter, std::span<Texel<uint8_t>> half) {
    static const auto linear = [] {
        std::array<uint16_t, 256> table{};
        std::ranges::transform(linear_of_srgb8, table.begin(), to_channel<uint16_t>);
        return table;
    }();
    const uint8_t* const encoded = srgb8_of_linear.data();
    const Texel<uint8_t>* const upper = rows[0].texels;
    const Texel<uint8_t>* const lower = rows[1].texels;
    if (filter.is_srgb) {
        for (size_t x = 0; x < half.size(); ++x) {
            const auto mean = [&](size_t c) {
                return encoded[(linear[upper[2 * x][c]] + linear[upper[2 * x + 1][c]] + linear[lower[2 * x][c]] +
                                linear[lower[2 * x + 1][c]] + 2) /
                               4];
            };
            half[x] = {mean(0), mean(1), mean(2),
                       quarter_of(upper[2 * x][3] + upper[2 * x + 1][3] + lower[2 * x][3] + lower[2 * x + 1][3])};
        }
    } else {
        for (size_t x = 0; x < half.size(); ++x) {
            for (size_t c = 0; c < 4; ++c) {
                half[x][c] = quarter_of(upper[2 * x][c] + upper[2 * x + 1][c] + lower[2 * x][c] + lower[2 * x + 1][c]);
            }
        }
    }
    for (uint32_t x = 0; filter.weighs_by_alpha && x < half.size(); ++x) {
        const size_t left = size_t{2} * x;
        const uint8_t alpha = upper[left][3];
        if (upper[left + 1][3] != alpha || lower[left][3] != alpha || lower[left + 1][3] != alpha) {
            half[x] = average(rows, Footprint(x, 2), filter);
        }
    }
}

/// The rows that row `y` of the smaller picture covers.
template <typename Channel>
std::vector<WeightedRow<Channel>> rows_under(const Picture<Channel>& picture, size_t y, uint32_t half_height,
                                             bool halves_slices) {
    const auto slice = static_cast<uint32_t>(y / half_height);
    const Footprint down(y % half_height, picture.height);
    Footprint deep(slice, halves_slices ? picture.slices : 1);
    deep.first = halves_slices ? deep.first : slice;
    std::vector<WeightedRow<Channel>> rows;
    for (size_t z = 0; z < deep.size; ++z) {
        for (size_t i = 0; i < down.size; ++i) {
            rows.push_back(
                {picture.row((deep.first + z) * picture.height + down.first + i), deep.weights[z] * down.weights[i]});
        }
    }
    return rows;
}

template <typename Channel>
Picture<Channel> halve_picture(const Picture<Channel>& picture, Filter filter, Workers& workers) {
    Picture<Channel> half(std::max(picture.width / 2, 1U), std::max(picture.height / 2, 1U),
                          filter.halves_slices ? std::max(picture.slices / 2, 1U) : picture.slices);
    std::vector<Footprint> columns;
    columns.reserve(half.width);
    for (uint32_t x = 0; x < half.width; ++x) {
        columns.emplace_back(x, picture.width);
    }
    workers.run_on_bands(half.rows(), half.width, [&](size_t first, size_t end) {
        for (size_t y = first; y < end; ++y) {
            const auto rows = rows_under(picture, y, half.height, filter.halves_slices);
            if constexpr (sizeof(Channel) == 1) {
                if (rows.size() == 2 && picture.width % 2 == 0) {
                    halve_squares(rows, filter, {half.row(y), half.width});
                    continue;
                }
            }
            std::ranges::transform(columns, half.row(y),
                                   [&](const Footprint& column) { return average<Channel>(rows, column, filter); });
        }
    });
    return half;
}

} // namespace

Image halve(const Image& image, Filter filter, Workers& workers) {
    return std::visit([&](const auto& picture) { return Image(halve_picture(picture, filter, workers)); }, image);
}

} // namespace assetninja::texture
