#include "builders/texture/alpha.hpp"

namespace assetninja::texture {
namespace {

/// This covers every block of 4x4 that has a visible texel, and the taps of an anisotropic filter near an edge.
constexpr int reach = 4;

/// The search wraps around, for a texture that is tiled. But a neighbour on this side of the edge counts first.
constexpr uint8_t cost_of_wrapping = 2;
constexpr uint8_t too_far = 100;

/// Bands of rows can be bled at once, since this reads only alpha and visible colour, and writes only hidden colour.
template <typename Channel>
class RowBleeder {
public:
    explicit RowBleeder(Picture<Channel>& picture)
        : picture_(picture), width_(static_cast<int>(picture.width)), costs_(width_), rows_(width_) {}

    void bleed(size_t y) {
        Texel<Channel>* row = picture_.row(y);
        if (std::all_of(row, row + width_, [](const auto& texel) { return texel[3] > 0; })) {
            return;
        }
        search_columns(y);
        int done = 0;
        for (int x = -reach; x < width_ + reach; ++x) {
            if (costs_[wrapped(x, width_)] == too_far) {
                continue;
            }
            for (done = std::max(done, x - reach); done < std::min(x + reach + 1, width_); ++done) {
                if (row[done][3] <= 0) {
                    std::copy_n(nearest_to(done).begin(), 3, row[done].begin());
                }
            }
        }
    }

private:
    static int wrapped(int place, int side) {
        return place >= 0 && place < side ? place : (place + reach * side) % side;
    }

    static uint8_t cost_of(int step, int place, int side) {
        return step * step + (place < 0 || place >= side ? cost_of_wrapping : 0);
    }

    /// Finds the nearest visible texel in each column.
    void search_columns(size_t row) {
        const auto height = static_cast<int>(picture_.height);
        const auto y = static_cast<int>(row % picture_.height);
        std::ranges::fill(costs_, too_far);
        for (int step = -reach; step <= reach; ++step) {
            const uint8_t cost = cost_of(step, y + step, height);
            const Texel<Channel>* texels = nearby_[step + reach] = picture_.row(row - y + wrapped(y + step, height));
            uint8_t* const costs = costs_.data();
            uint8_t* const rows = rows_.data();
            for (int x = 0, end = width_; x < end; ++x) {
                const uint8_t offered = texels[x][3] > 0 ? cost : too_far;
                rows[x] = offered < costs[x] ? step + reach : rows[x];
                costs[x] = std::min(offered, costs[x]);
            }
        }
    }

    const Texel<Channel>& nearest_to(int x) const {
        int best = x;
        int least = INT32_MAX;
        for (int step = -reach; step <= reach; ++step) {
            const int column = wrapped(x + step, width_);
            if (const int cost = costs_[column] + cost_of(step, x + step, width_); cost < least) {
                least = cost;
                best = column;
            }
        }
        return nearby_[rows_[best]][best];
    }

    Picture<Channel>& picture_;
    int width_;
    std::array<const Texel<Channel>*, 2 * reach + 1> nearby_{};
    std::vector<uint8_t> costs_; ///< For each column, this is the square of the distance.
    std::vector<uint8_t> rows_;  ///< For each column, this is an index into `nearby_`.
};

} // namespace

void bleed(Image& image, Workers& workers) {
    std::visit(
        [&](auto& picture) {
            workers.run_on_bands(picture.rows(), picture.width, [&](size_t first, size_t end) {
                RowBleeder bleeder(picture);
                for (size_t y = first; y < end; ++y) {
                    bleeder.bleed(y);
                }
            });
        },
        image);
}

void multiply_by_alpha(Image& image, bool is_srgb, Workers& workers) {
    std::visit(
        [&]<typename Channel>(Picture<Channel>& picture) {
            change_texels(picture, workers, [=](Texel<Channel>& texel) {
                const auto [red, green, blue, alpha] = to_linear(texel, is_srgb);
                texel = from_linear<Channel>({red * alpha, green * alpha, blue * alpha, alpha}, is_srgb);
            });
        },
        image);
}

void divide_by_alpha(Picture<float>& picture, Workers& workers) {
    change_texels(picture, workers, [](Texel<float>& texel) {
        for (size_t c = 0; c < 3 && texel[3] > 0; ++c) {
            texel[c] /= texel[3];
        }
    });
}

} // namespace assetninja::texture
