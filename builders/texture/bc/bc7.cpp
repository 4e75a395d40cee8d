// BC7 has eight modes. Every block tries mode 6, which is one line. Then those that may gain try the modes with
// partitions, and the split modes, in which one channel is set apart.
#include "builders/texture/bc/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "builders/texture/bc/bc7.cpp"
#include <hwy/foreach_target.h>

#include "builders/texture/bc/fit.hpp"
#include "builders/texture/bc/partitions.hpp"

#include <cstring>
#include <span>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace assetninja::texture::bc::HWY_NAMESPACE {
namespace {

/// A mode in which all the channels of a texel share one index.
struct Mode {
    int number;
    int partition_bits;
    Precision precision;
};

constexpr Mode mode_0{0, 4, {{7}, {4, 4, 4}, LowBit::each}};
constexpr Mode mode_1{1, 6, {{7}, {6, 6, 6}, LowBit::shared}};
constexpr Mode mode_2{2, 6, {{3}, {5, 5, 5}}};
constexpr Mode mode_3{3, 6, {{3}, {7, 7, 7}, LowBit::each}};
constexpr Mode mode_6{6, 0, {{15}, {7, 7, 7, 7}, LowBit::each}};
constexpr Mode mode_7{7, 6, {{3}, {5, 5, 5, 5}, LowBit::each}};

/// A mode in which one channel has a line and indices of its own.
struct SplitMode {
    int number;
    Precision color;
    Precision single;
};

constexpr std::array<SplitMode, 3> split_modes{{
    {5, {{3}, {7, 7, 7}}, {{3}, {8}}},
    {4, {{3}, {5, 5, 5}}, {{7}, {6}}},
    {4, {{7}, {5, 5, 5}}, {{3}, {6}}},
}};

struct Effort {
    int rounds;         ///< This is how often a line is refined.
    float good_enough;  ///< A block with no more squared error than this tries no partition.
    uint32_t ranked;    ///< This many partitions are ranked. The common ones have the low numbers.
    size_t tried;       ///< This many of the best are encoded.
    float split_gain;   ///< An opaque block tries the split modes if they promise to divide its error by this.
    size_t split_modes; ///< This many of `split_modes` are tried.
    bool tries_three;   ///< Three subsets are tried too.
};

Effort effort_for(Quality quality) {
    switch (quality) {
    case Quality::fastest:
        return {0, 256, 16, 1, 16, 1, false};
    case Quality::fast:
        return {0, 56, 32, 1, 4, 2, false};
    case Quality::medium:
        return {1, 16, 64, 1, 1, 3, false};
    case Quality::thorough:
        break;
    }
    return {1, 8, 64, 2, 0, 3, true};
}

template <size_t Channels>
HWY_INLINE void put_ends(Bits& bits, const Fits<Channels>& fits, size_t subsets, const Precision& precision) {
    for (size_t c = 0; c < Channels; ++c) {
        for (size_t end = 0; end < 2 * subsets; ++end) {
            bits.put(top_bits(fits.lines[end / 2][end % 2][c], precision.bits[c]), precision.bits[c]);
        }
    }
    const size_t stride = precision.low_bit == LowBit::shared ? 2 : 1;
    for (size_t end = 0; precision.low_bit != LowBit::none && end < 2 * subsets; end += stride) {
        bits.put(top_bits(fits.lines[end / 2][end % 2][0], precision.bits[0] + 1) & word(1), 1);
    }
}

HWY_INLINE Bits start_block(int mode) {
    Bits bits = no_bits();
    bits.put(word(1U << mode), mode + 1);
    return bits;
}

template <size_t Channels>
HWY_NOINLINE void offer(Best& best, Mask takes_part, const Mode& mode, const Partition& partition,
                        Fits<Channels>& fits) {
    const Mask wins = hn::And(takes_part, fits.error < best.error);
    if (!any(wins)) {
        return;
    }
    orient(fits, partition, mode.precision.steps);
    Bits bits = start_block(mode.number);
    bits.put(partition.number, mode.partition_bits);
    put_ends(bits, fits, partition.size, mode.precision);
    put_indices(bits, fits.indices, partition, mode.precision.steps);
    best.take(wins, bits, fits.error);
}

template <size_t Channels>
HWY_INLINE Fits<Channels> of_whole_block(const Fit<Channels>& fit) {
    Fits<Channels> fits;
    add(fits, partition_of(1, word(0)), 0, fit);
    return fits;
}

void try_one_line(Best& best, const Block<4>& block, const Effort& effort) {
    Fits<4> fits =
        of_whole_block(fit_line(block, Whole(), spread_along_axis(block, Whole()), mode_6.precision, effort.rounds));
    offer(best, every_lane(), mode_6, partition_of(1, word(0)), fits);
}

/// A `rotation` of 0 gives alpha its own indices. From 1 to 3, red, green or blue changes places with alpha.
void try_split_modes(Best& best, const Block<4>& block, Real rotation, const Effort& effort) {
    std::array<Plane, 3> colors;
    Plane single = *block[3];
    for (size_t c = 0; c < 3; ++c) {
        const Mask is_swapped = rotation == real(static_cast<float>(c + 1));
        colors[c] = select(is_swapped, *block[3], *block[c]);
        single = select(is_swapped, *block[c], single);
    }
    const Block<3> rest{colors.data(), &colors[1], &colors[2]};
    const Plane places = spread_along_axis(rest, Whole());
    const Partition whole = partition_of(1, word(0));
    for (const SplitMode& mode : std::span(split_modes).first(effort.split_modes)) {
        Fits<3> color = of_whole_block(fit_line(rest, Whole(), places, mode.color, effort.rounds));
        Fits<1> channel = of_whole_block(fit_channel(single, mode.single, effort.rounds + 1));
        const Real error = color.error + channel.error;
        const Mask wins = error < best.error;
        if (!any(wins)) {
            continue;
        }
        orient(color, whole, mode.color.steps);
        orient(channel, whole, mode.single.steps);
        const bool is_color_finer = mode.color.steps.last > mode.single.steps.last;
        Bits bits = start_block(mode.number);
        bits.put(to_word(rotation), 2);
        bits.put(word(is_color_finer ? 1 : 0), mode.number == 4 ? 1 : 0);
        put_ends(bits, color, 1, mode.color);
        put_ends(bits, channel, 1, mode.single);
        put_indices(bits, is_color_finer ? channel.indices : color.indices, whole, {3});
        put_indices(bits, is_color_finer ? color.indices : channel.indices, whole,
                    is_color_finer ? mode.color.steps : mode.single.steps);
        best.take(wins, bits, error);
    }
}

struct Rotation {
    Real number;
    Real error; ///< This is an estimate, which leaves out the rounding of the ends.
};

/// The rotation that sets apart the channel without which the other two lie closest to a line.
Rotation likeliest_rotation(const Block<3>& block) {
    const Moments<3> moments = moments_of(block, Whole());
    Rotation best{real(1), real(endless)};
    for (size_t c = 0; c < 3; ++c) {
        const Real error = (estimate_error(moments, c) + moments.scatter(c, c) * real(0.015F)) * real(1.0F / 16);
        best = {select(error < best.error, real(static_cast<float>(c + 1)), best.number), hn::Min(best.error, error)};
    }
    return best;
}

/// `modes` must have `Subsets` subsets and equally many partitions.
template <size_t Subsets, size_t Channels>
void try_partitions(Best& best, Mask may_take_part, const Block<Channels>& block,
                    std::initializer_list<const Mode*> modes, const Effort& effort) {
    const Mask takes_part = hn::And(may_take_part, best.error > real(effort.good_enough));
    if (!any(takes_part)) {
        return;
    }
    const Ranking ranking =
        rank_partitions<Subsets>(block, std::min(effort.ranked, 1U << (*modes.begin())->partition_bits));
    for (size_t rank = 0; rank < effort.tried / (Subsets - 1); ++rank) {
        const Partition partition = partition_of(Subsets, ranking[rank]);
        std::array<Plane, Subsets> places;
        for (size_t i = 0; i < Subsets; ++i) {
            places[i] = spread_along_axis(block, partition.subsets[i]);
        }
        for (const Mode* mode : modes) {
            Fits<Channels> fits;
            for (size_t i = 0; i < Subsets; ++i) {
                add(fits, partition, i,
                    fit_line(block, partition.subsets[i], places[i], mode->precision, effort.rounds));
            }
            offer(best, takes_part, *mode, partition, fits);
        }
    }
}

/// The blocks in the lanes, and what is known of them.
struct Blocks {
    Block<3> color() const { return {planes.data(), &planes[1], &planes[2]}; }
    Block<4> with_alpha() const { return {planes.data(), &planes[1], &planes[2], &planes[3]}; }

    std::array<Plane, 4> planes;
    Mask is_opaque;
    Mask has_flat_alpha;
};

HWY_NOINLINE Blocks load(const Batch<uint8_t>& batch, size_t first) {
    Blocks blocks{load_planes<4>(batch, first)};
    Real lowest = real(255);
    Real highest = real(0);
    for (const Real alpha : blocks.planes[3]) {
        lowest = hn::Min(lowest, alpha);
        highest = hn::Max(highest, alpha);
    }
    blocks.is_opaque = lowest == real(255);
    blocks.has_flat_alpha = lowest == highest;
    return blocks;
}

/// The split modes give a flat block exactly, so such a block goes on to them unless it is exact already.
Real error_to_beat_by_splitting(const Blocks& blocks, const Rotation& rotation, const Effort& effort) {
    const Real bar =
        select(blocks.is_opaque, (rotation.error + real(16)) * real(effort.split_gain), real(effort.good_enough));
    return select(hn::And(blocks.has_flat_alpha, rotation.error == real(0)), real(0), bar);
}

/// A pass tries further modes on the blocks that mode 6 has left with too much error.
using Pass = void (*)(Best&, const Blocks&, const Effort&);

void partitions_pass(Best& best, const Blocks& blocks, const Effort& effort) {
    try_partitions<2>(best, blocks.is_opaque, blocks.color(), {&mode_1, &mode_3}, effort);
    try_partitions<2>(best, hn::Not(blocks.is_opaque), blocks.with_alpha(), {&mode_7}, effort);
    if (effort.tries_three) {
        try_partitions<3>(best, blocks.is_opaque, blocks.color(), {&mode_0}, effort);
        try_partitions<3>(best, blocks.is_opaque, blocks.color(), {&mode_2}, effort);
    }
}

/// Alpha that varies keeps the channel of its own, where 0 and 255 are sure to come out exactly.
void split_pass(Best& best, const Blocks& blocks, const Effort& effort) {
    const Real rotation = select(blocks.has_flat_alpha, likeliest_rotation(blocks.color()).number, real(0));
    try_split_modes(best, blocks.with_alpha(), rotation, effort);
}

/// Gathers the blocks whose error is over their bar into full vectors, so that no lane idles beside a hard block.
void run_pass(Pass pass, const Batch<uint8_t>& batch, const Effort& effort, const float* bars, float* errors,
              uint8_t* encoded) {
    std::array<std::array<std::array<uint8_t, 4>, 4 * lanes>, 4> texels{};
    const Batch<uint8_t> gathered{{texels[0].data(), texels[1].data(), texels[2].data(), texels[3].data()}, lanes};
    for (size_t next = 0; next < batch.blocks;) {
        std::array<size_t, lanes> places;
        size_t count = 0;
        for (; count < lanes && next < batch.blocks; ++next) {
            places[count] = next;
            count += errors[next] > bars[next] ? 1 : 0;
        }
        if (count == 0) {
            return;
        }
        std::array<float, lanes> after{}; // An idle lane has no error, so nothing is tried for it.
        for (size_t i = 0; i < count; ++i) {
            after[i] = errors[places[i]];
            for (size_t y = 0; y < 4; ++y) {
                std::memcpy(&texels[y][4 * i], batch.rows[y] + 4 * places[i], 16);
            }
        }
        Best best{no_bits().words, hn::LoadU(RealTag(), after.data())};
        pass(best, load(gathered, 0), effort);
        hn::StoreU(best.error, RealTag(), after.data());
        std::array<uint32_t, 4 * lanes> words;
        store(best.words, reinterpret_cast<uint8_t*>(words.data()));
        for (size_t i = 0; i < count; ++i) {
            if (after[i] < errors[places[i]]) {
                errors[places[i]] = after[i];
                std::memcpy(encoded + 16 * places[i], &words[4 * i], 16);
            }
        }
    }
}

} // namespace

void bc7(const Batch<uint8_t>& batch, Quality quality, bool is_cutout, uint8_t* encoded) {
    const Effort effort = effort_for(quality);
    std::vector<float> errors(batch.blocks);
    std::vector<float> partition_bars(batch.blocks);
    std::vector<float> split_bars(batch.blocks);
    for (size_t i = 0; i < batch.blocks; i += lanes) {
        const Blocks blocks = load(batch, i);
        Best best = nothing_yet();
        try_one_line(best, blocks.with_alpha(), effort);
        store(best.words, encoded + 16 * i);
        // An error without end leaves a block to the split modes alone.
        const Mask may_share_indices = is_cutout ? blocks.has_flat_alpha : every_lane();
        hn::StoreU(select(may_share_indices, best.error, real(endless)), RealTag(), &errors[i]);
        hn::StoreU(select(may_share_indices, real(effort.good_enough), real(endless)), RealTag(), &partition_bars[i]);
        hn::StoreU(error_to_beat_by_splitting(blocks, likeliest_rotation(blocks.color()), effort), RealTag(),
                   &split_bars[i]);
    }
    run_pass(partitions_pass, batch, effort, partition_bars.data(), errors.data(), encoded);
    run_pass(split_pass, batch, effort, split_bars.data(), errors.data(), encoded);
}

} // namespace assetninja::texture::bc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assetninja::texture::bc {

HWY_EXPORT(bc7);

void encode_bc7(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks) {
    HWY_DYNAMIC_DISPATCH(bc7)(batch, quality, false, blocks);
}

void encode_bc7_cutout(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks) {
    HWY_DYNAMIC_DISPATCH(bc7)(batch, quality, true, blocks);
}

} // namespace assetninja::texture::bc
#endif
