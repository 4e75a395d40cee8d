// BC6H interpolates the bits of half floats, which are nearly their logarithms. So a line that is fitted to those bits
// has the least error in stops.
#include "builders/texture/bc/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "builders/texture/bc/bc6h.cpp"
#include <hwy/foreach_target.h>

#include "builders/texture/bc/bc6h_modes.hpp"
#include "builders/texture/bc/partitions.hpp"

#include <span>

HWY_BEFORE_NAMESPACE();
namespace assetninja::texture::bc::HWY_NAMESPACE {
namespace {

/// A decoder works from 0 to 65535, and then multiplies by 31/64 and rounds down to get the bits of a half float.
HWY_INLINE Real to_decoders_scale(Real value) {
    const Real normal = to_real(hn::BitCast(WordTag(), value)) * real(0x1p-13F) - real(112 << 10);
    const Real bits = select(value < real(0x1p-14F), value * real(0x1p24F), normal);
    return select(value > real(0), hn::Round((bits + real(0.5F)) * real(64.0F / 31)), real(0));
}

/// The texels less an origin, since the squares of the values themselves would be too large for a float's precision.
struct Texels {
    std::array<Plane, 3> planes;
    Color<3> origin;
};

Texels load(const Batch<float>& batch, size_t first) {
    Texels texels;
    for (size_t y = 0; y < 4; ++y) {
        std::array<std::array<float, 4 * lanes>, 3> row;
        for (size_t x = 0; x < 4 * lanes; x += lanes) {
            Color<4> texel;
            hn::LoadInterleaved4(RealTag(), batch.rows[y][4 * first + x].data(), texel[0], texel[1], texel[2],
                                 texel[3]);
            for (size_t c = 0; c < 3; ++c) {
                hn::StoreU(to_decoders_scale(texel[c]), RealTag(), &row[c][x]);
            }
        }
        for (size_t c = 0; c < 3; ++c) {
            Real* to = &texels.planes[c][4 * y];
            hn::LoadInterleaved4(RealTag(), row[c].data(), to[0], to[1], to[2], to[3]);
        }
    }
    for (size_t c = 0; c < 3; ++c) {
        texels.origin[c] = texels.planes[c][5];
        for (Real& value : texels.planes[c]) {
            value -= texels.origin[c];
        }
    }
    return texels;
}

/// The mode of each block, and the distance between the values that its ends can have.
struct Grid {
    Real mode;
    Real pitch;
};

/// Chooses the finest mode in which any end can be stored as a difference from any other.
Grid choose_grid(std::span<const Line<3>> lines, std::span<const Bc6hMode> modes) {
    Real range = real(0);
    for (size_t c = 0; c < 3; ++c) {
        Real lowest = lines[0][0][c];
        Real highest = lowest;
        for (const Line<3>& line : lines) {
            lowest = hn::Min(lowest, hn::Min(line[0][c], line[1][c]));
            highest = hn::Max(highest, hn::Max(line[0][c], line[1][c]));
        }
        range = hn::Max(range, highest - lowest);
    }
    Grid grid{real(0), real(static_cast<float>(65536 >> modes[0].bits))};
    for (size_t i = 1; i < modes.size(); ++i) {
        const int pitch = 65536 >> modes[i].bits;
        const Mask fits = range < real(static_cast<float>(((1 << (modes[i].delta_bits - 1)) - 1) * pitch));
        grid = {select(fits, real(static_cast<float>(i)), grid.mode),
                select(fits, real(static_cast<float>(pitch)), grid.pitch)};
    }
    return grid;
}

/// An end stands for the middle of its interval, but the lowest and the highest stand for 0 and 65535.
HWY_INLINE Real snap(Real value, Real pitch) {
    const Real start = hn::Floor(value / pitch) * pitch;
    const Real middle = hn::Floor(start + pitch * real(0.5F));
    return select(start == real(0), real(0), select(start + pitch == real(65536), real(65535), middle));
}

Bits pack(const Bc6hMode& mode, const Fits<3>& fits, size_t subsets, const Color<3>& origin) {
    std::array<std::array<Word, 3>, 4> ends;
    for (size_t end = 0; end < 2 * subsets; ++end) {
        for (size_t c = 0; c < 3; ++c) {
            const Word code = hn::ShiftRightSame(to_word(fits.lines[end / 2][end % 2][c] + origin[c]), 16 - mode.bits);
            ends[end][c] = end > 0 && mode.delta_bits > 0 ? code - ends[0][c] : code;
        }
    }
    Bits bits = no_bits();
    bits.put(word(mode.code), mode.code < 2 ? 2 : 5);
    for (const Bc6hField& field : std::span(mode.fields).first(mode.size)) {
        bits.put(hn::ShiftRightSame(ends[field.end][field.channel], field.lowest) & word((1U << field.count) - 1),
                 field.count);
    }
    return bits;
}

void try_partition(Best& best, Mask takes_part, const Texels& texels, const Partition& partition, int rounds) {
    const Block<3> block{texels.planes.data(), &texels.planes[1], &texels.planes[2]};
    const std::span<const Bc6hMode> modes = partition.size == 1 ? bc6h_modes_of_one_line : bc6h_modes_of_two_lines;
    const Steps steps{partition.size == 1 ? 15.0F : 7.0F};
    std::array<Line<3>, 2> lines;
    for (size_t i = 0; i < partition.size; ++i) {
        const Subset subset = partition.subsets[i];
        lines[i] = solve_line(block, subset, spread_along_axis(block, subset), steps.last, steps).ends;
        for (int round = 0; round < rounds; ++round) {
            lines[i] = solve_line(block, subset, assign_steps(block, subset, lines[i], steps).indices, 1, steps).ends;
        }
        for (size_t j = 0; j < 6; ++j) {
            Real& value = lines[i][j / 3][j % 3];
            value = clamp(hn::Round(value + texels.origin[j % 3]), real(65535));
        }
    }
    const Grid grid = choose_grid(std::span(lines).first(partition.size), modes);
    Fits<3> fits;
    for (size_t i = 0; i < partition.size; ++i) {
        for (size_t j = 0; j < 6; ++j) {
            Real& value = lines[i][j / 3][j % 3];
            value = snap(value, grid.pitch) - texels.origin[j % 3];
        }
        add(fits, partition, i, assign_steps(block, partition.subsets[i], lines[i], steps));
    }
    const Mask wins = hn::And(takes_part, fits.error < best.error);
    if (!any(wins)) {
        return;
    }
    orient(fits, partition, steps);
    Bits bits = no_bits();
    for (size_t i = 0; i < modes.size(); ++i) {
        if (const Mask has_mode = hn::And(wins, grid.mode == real(static_cast<float>(i))); any(has_mode)) {
            const Bits ends = pack(modes[i], fits, partition.size, texels.origin);
            bits = {select(has_mode, ends.words, bits.words), ends.size};
        }
    }
    bits.put(partition.number, partition.size == 1 ? 0 : 5);
    put_indices(bits, fits.indices, partition, steps);
    best.take(wins, bits, fits.error);
}

std::array<Word, 4> encode(const Texels& texels, Quality quality) {
    const int rounds = quality >= Quality::medium ? 1 : 0;
    Best best = nothing_yet();
    try_partition(best, every_lane(), texels, partition_of(1, word(0)), rounds);

    constexpr float stop = 1024 * 64.0F / 31;
    const float good_enough = quality == Quality::fast ? 0.04F * stop : 0;
    const Mask takes_part = best.error > real(16 * 3 * good_enough * good_enough);
    if (quality != Quality::fastest && any(takes_part)) {
        const Ranking ranking = rank_partitions<2, 3>({texels.planes.data(), &texels.planes[1], &texels.planes[2]}, 32);
        for (size_t rank = 0; rank < (quality == Quality::thorough ? ranking.size() : 1); ++rank) {
            try_partition(best, takes_part, texels, partition_of(2, ranking[rank]), rounds);
        }
    }
    return best.words;
}

} // namespace

void bc6h(const Batch<float>& batch, Quality quality, uint8_t* blocks) {
    for (size_t i = 0; i < batch.blocks; i += lanes) {
        store(encode(load(batch, i), quality), blocks + 16 * i);
    }
}

} // namespace assetninja::texture::bc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assetninja::texture::bc {

HWY_EXPORT(bc6h);

void encode_bc6h(const Batch<float>& batch, Quality quality, uint8_t* blocks) {
    HWY_DYNAMIC_DISPATCH(bc6h)(batch, quality, blocks);
}

} // namespace assetninja::texture::bc
#endif
