// What BC6H and BC7 share: they split a block into subsets with a line each, and store the indices in the same way.
#if defined(ASSETNINJA_BC_PARTITIONS) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSETNINJA_BC_PARTITIONS
#undef ASSETNINJA_BC_PARTITIONS
#else
#define ASSETNINJA_BC_PARTITIONS
#endif

#include "builders/texture/bc/line.hpp"
#include "builders/texture/bc/partition_tables.hpp"

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace assetninja::texture::bc::HWY_NAMESPACE {

/// Estimates the squared error of the best line through some texels, times their count. The trace of the scatter is the
/// sum of its eigenvalues, and its norm is close to the largest, of which the steps capture nearly all.
template <size_t Channels>
HWY_INLINE Real estimate_error(const Moments<Channels>& moments, size_t left_out = Channels) {
    Real trace = real(0);
    Real diagonal = real(0);
    Real others = real(0);
    for (size_t a = 0; a < Channels; ++a) {
        for (size_t b = 0; b <= a; ++b) {
            if (a != left_out && b != left_out) {
                const Real scatter = moments.scatter(a, b);
                (a == b ? diagonal : others) += scatter * scatter;
                trace = a == b ? trace + scatter : trace;
            }
        }
    }
    return trace - hn::Sqrt(diagonal + others + others) * real(0.985F);
}

/// The numbers of the partitions that promise the least error, the best first.
using Ranking = std::array<Word, 2>;

/// Ranks the first `count` partitions into `Subsets` subsets.
template <size_t Subsets, size_t Channels>
HWY_NOINLINE Ranking rank_partitions(const Block<Channels>& block, uint32_t count) {
    std::array<Moments<Channels>, 16> texels;
    for (size_t i = 0; i < 16; ++i) {
        texels[i] = moments_of_texel(block, Whole(), i);
    }
    const Moments<Channels> whole = moments_of(block, Whole());
    Ranking ranking;
    ranking.fill(word(UINT32_MAX));
    for (uint32_t number = 0; number < count; ++number) {
        Moments<Channels> rest;
        Real error = real(0);
        int left = 16;
        for (size_t subset = 1; subset < Subsets; ++subset) {
            uint32_t members = table_of(subset, Subsets)[number] & 0xFFFF;
            members ^= Subsets == 2 && std::popcount(members) > 8 ? 0xFFFF : 0; // The smaller one is quicker to sum.
            const int size = std::popcount(members);
            Moments<Channels> part;
            part.count = real(0);
            for (Real& sum : part.sums) {
                sum = real(0);
            }
            for (; members != 0; members &= members - 1) {
                add(part, texels[std::countr_zero(members)]);
            }
            part.count = real(static_cast<float>(size));
            error += estimate_error(part) * real(1 / static_cast<float>(size));
            for (size_t i = 0; i < rest.size; ++i) {
                rest.sums[i] = (subset == 1 ? whole.sums[i] : rest.sums[i]) - part.sums[i];
            }
            left -= size;
        }
        rest.count = real(static_cast<float>(left));
        error += estimate_error(rest) * real(1 / static_cast<float>(left));
        // Floats without a sign sort as their bits do, and the lowest bits make room for the number.
        Word key = (hn::BitCast(WordTag(), hn::Abs(error)) & word(~63U)) | word(number);
        for (Word& ranked : ranking) {
            const Word worse = hn::Max(key, ranked);
            ranked = hn::Min(key, ranked);
            key = worse;
        }
    }
    return {ranking[0] & word(63), ranking[1] & word(63)};
}

struct Partition {
    size_t size;
    Word number;
    std::array<Subset, 3> subsets;
    Word anchors; ///< It has a bit for each texel.
};

/// With one subset, `number` is not looked at.
HWY_INLINE Partition partition_of(size_t subsets, Word number) {
    Partition partition{subsets, number, {{{word(0xFFFF)}, {word(0)}, {word(0)}}}, word(1)};
    for (size_t i = 1; i < subsets; ++i) {
        const Word entry = hn::GatherIndex(WordTag(), table_of(i, subsets).data(), hn::BitCast(SignedTag(), number));
        partition.subsets[i].members = entry & word(0xFFFF);
        partition.subsets[0].members = hn::AndNot(entry, partition.subsets[0].members);
        partition.anchors = partition.anchors | hn::ShiftRight<16>(entry);
    }
    return partition;
}

/// The fits of all the subsets of a block.
template <size_t Channels>
struct Fits {
    std::array<Line<Channels>, 3> lines;
    Plane indices;
    Real error;
};

/// The first subset must be added first.
template <size_t Channels>
HWY_INLINE void add(Fits<Channels>& fits, const Partition& partition, size_t subset, const Fit<Channels>& fit) {
    fits.lines[subset] = fit.line;
    fits.error = subset == 0 ? fit.error : fits.error + fit.error;
    for (size_t i = 0; i < 16; ++i) {
        fits.indices[i] =
            subset == 0 ? fit.indices[i] : only(partition.subsets[subset], i, fit.indices[i], fits.indices[i]);
    }
}

/// Turns each line around whose anchor has the top bit of its index set.
template <size_t Channels>
HWY_NOINLINE void orient(Fits<Channels>& fits, const Partition& partition, Steps steps) {
    Word high = word(0);
    for (size_t i = 0; i < 16; ++i) {
        high = high | select(fits.indices[i] > real(steps.last / 2), word(1U << i), word(0));
    }
    Subset turned{word(0)};
    for (size_t i = 0; i < partition.size; ++i) {
        const Word members = partition.subsets[i].members;
        const Mask stays = hn::RebindMask(RealTag(), (high & partition.anchors & members) == word(0));
        fits.lines[i] = select(stays, fits.lines[i], {fits.lines[i][1], fits.lines[i][0]});
        turned.members = turned.members | select(stays, word(0), members);
    }
    for (size_t i = 0; i < 16; ++i) {
        fits.indices[i] = only(turned, i, real(steps.last) - fits.indices[i], fits.indices[i]);
    }
}

/// The anchors differ from lane to lane, but the indices start and end in the same places. So the first eight are laid
/// against the start, and the last eight against the end.
HWY_NOINLINE inline void put_indices(Bits& bits, const Plane& indices, const Partition& partition, Steps steps) {
    const int width = std::popcount(static_cast<unsigned>(steps.last));
    std::array<Word, 2> halves{word(0), word(0)};
    Word missing = word(0);
    for (size_t i = 16; i-- > 0;) {
        const Word is_anchor = select(has_bit(partition.anchors, i), word(1), word(0));
        halves[i / 8] = (halves[i / 8] << (word(width) - is_anchor)) | to_word(indices[i]);
        missing = i >= 8 ? missing + is_anchor : missing;
    }
    bits.put(halves[0], 8 * width);
    bits.size -= static_cast<int>(partition.size);
    bits.put(halves[1] << missing, 8 * width);
}

/// The best encoding of each block so far.
struct Best {
    HWY_INLINE void take(Mask wins, const Bits& bits, Real new_error) {
        words = select(wins, bits.words, words);
        error = select(wins, new_error, error);
    }

    std::array<Word, 4> words;
    Real error;
};

HWY_INLINE Best nothing_yet() {
    return {no_bits().words, real(endless)};
}

} // namespace assetninja::texture::bc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
