// A PNG filter predicts each byte from the texels to the left and above, so one row is a single chain of steps. But a
// texel needs nothing from above and to the right. So a band of rows is unfiltered at once, each row one texel behind
// the row above it. The bytes of one such diagonal are independent, and the compiler makes vector code of them.
#include "builders/texture/decode/png_filters.hpp"

#include "builders/texture/texels.hpp"

#include <bit>
#include <cstring>

namespace assetninja::texture {
namespace {

constexpr size_t diagonal_size = most_rows_in_band;

/// The texel above the band comes just before the bytes of the diagonal.
constexpr size_t margin = 16;
using Diagonal = std::array<uint8_t, margin + diagonal_size>;

/// For each of the filters from 1 to 4, these are all ones in the bytes of the rows that have it.
using FilterMasks = std::array<std::array<uint8_t, diagonal_size>, 4>;

inline uint8_t distance(uint8_t a, uint8_t b) {
    const uint8_t higher = a > b ? a : b;
    const uint8_t lower = a > b ? b : a;
    return higher - lower;
}

/// Paeth's predictor is whichever of the three is nearest to left + above - corner. This form stays within 8 bits.
inline uint8_t paeth(uint8_t left, uint8_t above, uint8_t corner) {
    const uint8_t miss_of_left = distance(above, corner);
    const uint8_t miss_of_above = distance(left, corner);
    const uint8_t nearer = miss_of_left <= miss_of_above ? left : above;
    const uint8_t least = miss_of_left <= miss_of_above ? miss_of_left : miss_of_above;
    // The corner can be the nearest only if it lies between the other two.
    const uint8_t is_between = (left <= corner ? 255 : 0) ^ (above <= corner ? 255 : 0);
    const uint8_t takes_corner = is_between & (least <= distance(miss_of_left, miss_of_above) ? 0 : 255);
    return takes_corner != 0 ? corner : nearer;
}

/// The two diagonals before the first must have been unfiltered. A texel takes up `slot` bytes.
void add_predictions(Diagonal* diagonals, size_t count, size_t slot, const FilterMasks& masks) {
    for (Diagonal* diagonal = diagonals; diagonal < diagonals + count; ++diagonal) {
        const uint8_t* left = &diagonal[-1][margin];
        const uint8_t* above = left - slot;
        const uint8_t* corner = &diagonal[-2][margin - slot];
        std::array<uint8_t, diagonal_size> result;
        for (size_t i = 0; i < diagonal_size; ++i) {
            const auto mean = static_cast<uint8_t>((left[i] + above[i]) >> 1U);
            result[i] =
                (*diagonal)[margin + i] + ((left[i] & masks[0][i]) | (above[i] & masks[1][i]) | (mean & masks[2][i]) |
                                           (paeth(left[i], above[i], corner[i]) & masks[3][i]));
        }
        std::memcpy(&(*diagonal)[margin], result.data(), diagonal_size);
    }
}

/// The samples are grey, grey and alpha, RGB or RGBA, by their number.
template <typename Channel, size_t Samples>
class Unfilterer {
public:
    explicit Unfilterer(Picture<Channel>& picture) : picture_(picture), last_row_(picture.width * slot) {}

    bool unfilter(const uint8_t* rows) {
        for (size_t top = 0; top < picture_.height; top += band) {
            if (!unfilter_band(rows + top * row_size(), top, std::min<size_t>(band, picture_.height - top))) {
                return false;
            }
        }
        return true;
    }

private:
    static constexpr size_t stride = Samples * sizeof(Channel);
    static constexpr size_t slot = std::bit_ceil(stride);
    static constexpr size_t band = diagonal_size / slot;
    static constexpr size_t stretch = 128; // This many diagonals stay in the nearest cache.

    size_t row_size() const { return 1 + picture_.width * stride; }

    static void store(const uint8_t* bytes, Texel<Channel>& texel) {
        if constexpr (Samples == 3 && sizeof(Channel) == 1) {
            uint32_t word = 0;
            std::memcpy(&word, bytes, 4);
            texel = std::bit_cast<Texel<Channel>>(word | 0xFF000000U);
        } else {
            const auto sample = [&](size_t i) {
                return static_cast<Channel>(sizeof(Channel) == 1 ? bytes[i] : bytes[2 * i] << 8U | bytes[2 * i + 1]);
            };
            texel = {sample(0), sample(Samples >= 3 ? 1 : 0), sample(Samples >= 3 ? 2 : 0),
                     Samples % 2 == 0 ? sample(Samples - 1) : full<Channel>};
        }
    }

    bool unfilter_band(const uint8_t* rows, size_t top, size_t count) {
        FilterMasks masks{};
        for (size_t y = 0; y < count; ++y) {
            const uint8_t filter = rows[y * row_size()];
            if (filter > masks.size()) {
                return false;
            }
            if (filter > 0) {
                std::fill_n(&masks[filter - 1][y * slot], slot, 255);
            }
        }
        const size_t width = picture_.width;
        std::array<Diagonal, 2 + stretch> diagonals{}; // The texels to the left of the picture count as 0.
        for (size_t start = 0; start < width + count; start += stretch) {
            // Row y has its texel x on diagonal x + y. The row above the band is one ahead of the first.
            const auto for_each_texel = [&](size_t y, auto visit) {
                const size_t end = std::min(start + stretch, width + y);
                for (size_t i = std::max(start, y); i < end; ++i) {
                    visit(i - y, &diagonals[2 + i - start][margin + y * slot]);
                }
            };
            for_each_texel(0, [&](size_t x, uint8_t* bytes) {
                std::memcpy(bytes - sizeof(Diagonal) - slot, &last_row_[x * slot], slot);
            });
            for (size_t y = 0; y < count; ++y) {
                const uint8_t* given = rows + y * row_size() + 1;
                for_each_texel(y, [=](size_t x, uint8_t* bytes) { std::memcpy(bytes, given + x * stride, slot); });
            }
            add_predictions(&diagonals[2], stretch, slot, masks);
            for (size_t y = 0; y < count; ++y) {
                Texel<Channel>* texels = picture_.row(top + y);
                for_each_texel(y, [=](size_t x, const uint8_t* bytes) { store(bytes, texels[x]); });
            }
            for_each_texel(count - 1,
                           [&](size_t x, uint8_t* bytes) { std::memcpy(&last_row_[x * slot], bytes, slot); });
            std::copy_n(&diagonals[stretch], 2, diagonals.begin());
        }
        return true;
    }

    Picture<Channel>& picture_;
    std::vector<uint8_t> last_row_;
};

} // namespace

template <typename Channel>
bool unfilter_png(const uint8_t* rows, size_t samples, Picture<Channel>& picture) {
    switch (samples) {
    case 1:
        return Unfilterer<Channel, 1>(picture).unfilter(rows);
    case 2:
        return Unfilterer<Channel, 2>(picture).unfilter(rows);
    case 3:
        return Unfilterer<Channel, 3>(picture).unfilter(rows);
    default:
        return Unfilterer<Channel, 4>(picture).unfilter(rows);
    }
}

template bool unfilter_png(const uint8_t*, size_t, Picture<uint8_t>&);
template bool unfilter_png(const uint8_t*, size_t, Picture<uint16_t>&);

} // namespace assetninja::texture
