// Blocks across the lanes of a vector: their texels on the way in, and their bits on the way out.
//
// Highway compiles this once for each instruction set, which is why its guard toggles.
#if defined(ASSETNINJA_BC_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSETNINJA_BC_LANES
#undef ASSETNINJA_BC_LANES
#else
#define ASSETNINJA_BC_LANES
#endif

#include "builders/texture/bc/encoders.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace assetninja::texture::bc::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using RealTag = hn::CappedTag<float, most_lanes>;
using WordTag = hn::RebindToUnsigned<RealTag>;
using SignedTag = hn::RebindToSigned<RealTag>;

/// Each of these holds one value for each block.
using Real = hn::Vec<RealTag>;
using Word = hn::Vec<WordTag>;
using Mask = hn::Mask<RealTag>;

constexpr size_t lanes = hn::MaxLanes(RealTag());

/// This is more than any error.
constexpr float endless = 1e30F;

HWY_INLINE Real real(float value) {
    return hn::Set(RealTag(), value);
}

HWY_INLINE Word word(uint32_t value) {
    return hn::Set(WordTag(), value);
}

HWY_INLINE Real to_real(Word value) {
    return hn::ConvertTo(RealTag(), hn::BitCast(SignedTag(), value));
}

/// `value` must be a whole number. A negative one comes out in two's complement.
HWY_INLINE Word to_word(Real value) {
    return hn::BitCast(WordTag(), hn::ConvertTo(SignedTag(), value));
}

HWY_INLINE Real select(Mask mask, Real yes, Real no) {
    return hn::IfThenElse(mask, yes, no);
}

HWY_INLINE Word select(Mask mask, Word yes, Word no) {
    return hn::IfThenElse(hn::RebindMask(WordTag(), mask), yes, no);
}

template <typename Value, size_t Size>
HWY_INLINE std::array<Value, Size> select(Mask mask, const std::array<Value, Size>& yes,
                                          const std::array<Value, Size>& no) {
    std::array<Value, Size> result;
    for (size_t i = 0; i < Size; ++i) {
        result[i] = select(mask, yes[i], no[i]);
    }
    return result;
}

HWY_INLINE Mask every_lane() {
    return real(0) < real(1);
}

HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(RealTag(), mask);
}

HWY_INLINE Mask has_bit(Word bits, size_t position) {
    return hn::RebindMask(RealTag(), hn::TestBit(bits, word(1U << position)));
}

HWY_INLINE Real clamp(Real value, Real highest) {
    return hn::Min(hn::Max(value, real(0)), highest);
}

/// One value for each texel of a block, row by row.
using Plane = std::array<Real, 16>;

/// The channels of a block that are fitted together.
template <size_t Channels>
using Block = std::array<const Plane*, Channels>;

/// Loads the first `Channels` channels of the blocks from number `first` on.
template <size_t Channels>
HWY_INLINE std::array<Plane, Channels> load_planes(const Batch<uint8_t>& batch, size_t first) {
    std::array<Plane, Channels> planes;
    for (size_t y = 0; y < 4; ++y) {
        std::array<Word, 4> row;
        hn::LoadInterleaved4(WordTag(), reinterpret_cast<const uint32_t*>(batch.rows[y] + 4 * first), row[0], row[1],
                             row[2], row[3]);
        for (size_t x = 0; x < 4; ++x) {
            for (size_t c = 0; c < Channels; ++c) {
                planes[c][4 * y + x] = to_real(hn::ShiftRightSame(row[x], static_cast<int>(8 * c)) & word(255));
            }
        }
    }
    return planes;
}

/// A block of 128 bits, which is filled from its lowest.
struct Bits {
    /// `value` must have no more than `count` bits.
    HWY_INLINE void put(Word value, int count) {
        const int shift = size % 32;
        words[size / 32] = words[size / 32] | hn::ShiftLeftSame(value, shift);
        if (shift + count > 32) {
            words[size / 32 + 1] = words[size / 32 + 1] | hn::ShiftRightSame(value, 32 - shift);
        }
        size += count;
    }

    std::array<Word, 4> words;
    int size;
};

HWY_INLINE Bits no_bits() {
    return {{word(0), word(0), word(0), word(0)}, 0};
}

HWY_INLINE void store(const std::array<Word, 4>& words, uint8_t* blocks) {
    hn::StoreInterleaved4(words[0], words[1], words[2], words[3], WordTag(), reinterpret_cast<uint32_t*>(blocks));
}

HWY_INLINE void store(const std::array<Word, 2>& words, uint8_t* blocks) {
    hn::StoreInterleaved2(words[0], words[1], WordTag(), reinterpret_cast<uint32_t*>(blocks));
}

} // namespace assetninja::texture::bc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
