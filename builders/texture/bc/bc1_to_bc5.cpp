// BC1 is a block of colour and BC4 a block of one channel. BC3 and BC5 are pairs of those.
#include "builders/texture/bc/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "builders/texture/bc/bc1_to_bc5.cpp"
#include <hwy/foreach_target.h>

#include "builders/texture/bc/fit.hpp"

HWY_BEFORE_NAMESPACE();
namespace assetninja::texture::bc::HWY_NAMESPACE {
namespace {

using Half = std::array<Word, 2>;

int rounds_for(Quality quality) {
    return quality == Quality::thorough ? 4 : quality == Quality::medium ? 1 : 0;
}

template <size_t Channels>
Fit<3> fit_color(const std::array<Plane, Channels>& planes, Quality quality) {
    constexpr Precision precision{{3, 3}, {5, 6, 5}};
    const Block<3> block{planes.data(), &planes[1], &planes[2]};
    return fit_line(block, Whole(), spread_along_axis(block, Whole()), precision, rounds_for(quality));
}

/// Both kinds of block have the greater end first, and number the two ends before the steps between them. If the ends
/// are equal, a block has other steps, but its first is still that end.
template <int Width>
HWY_INLINE Word code_of(Real index, Mask is_swapped) {
    const Word last = word((1 << Width) - 1);
    const Word step = to_word(index) ^ select(is_swapped, last, word(0));
    return hn::IfThenElse(step == last, word(1), hn::IfThenZeroElse(step == word(0), step + word(1)));
}

HWY_INLINE Real pack_565(const Color<3>& end) {
    return to_real(hn::ShiftLeft<11>(top_bits(end[0], 5)) | hn::ShiftLeft<5>(top_bits(end[1], 6)) |
                   top_bits(end[2], 5));
}

Half pack_color(const Fit<3>& fit) {
    const Real first = pack_565(fit.line[0]);
    const Real second = pack_565(fit.line[1]);
    Word codes = word(0);
    for (size_t i = 16; i-- > 0;) {
        codes = hn::ShiftLeft<2>(codes) | code_of<2>(fit.indices[i], first < second);
    }
    return {to_word(hn::Max(first, second)) | hn::ShiftLeft<16>(to_word(hn::Min(first, second))), codes};
}

Half encode_channel(const Plane& plane, Quality quality) {
    const Fit<1> fit = fit_channel(plane, {{7, 7}, {8}}, rounds_for(quality) + (quality == Quality::fastest ? 0 : 1));
    const Real first = fit.line[0][0];
    const Real second = fit.line[1][0];
    Half codes{word(0), word(0)};
    for (size_t i = 16; i-- > 0;) {
        codes[i / 8] = hn::ShiftLeft<3>(codes[i / 8]) | code_of<3>(fit.indices[i], first < second);
    }
    return {to_word(hn::Max(first, second) + hn::Min(first, second) * real(256)) | hn::ShiftLeft<16>(codes[0]),
            hn::ShiftRight<16>(codes[0]) | hn::ShiftLeft<8>(codes[1])};
}

HWY_INLINE std::array<Word, 4> join(const Half& first, const Half& second) {
    return {first[0], first[1], second[0], second[1]};
}

} // namespace

void bc1(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks) {
    for (size_t i = 0; i < batch.blocks; i += lanes) {
        store(pack_color(fit_color(load_planes<3>(batch, i), quality)), blocks + 8 * i);
    }
}

void bc1_errors(const Batch<uint8_t>& batch, Quality quality, uint8_t* errors) {
    for (size_t i = 0; i < batch.blocks; i += lanes) {
        const Real error = fit_color(load_planes<3>(batch, i), quality).error;
        hn::StoreU(to_word(error), WordTag(), reinterpret_cast<uint32_t*>(errors) + i);
    }
}

void bc3(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks) {
    for (size_t i = 0; i < batch.blocks; i += lanes) {
        const auto planes = load_planes<4>(batch, i);
        store(join(encode_channel(planes[3], quality), pack_color(fit_color(planes, quality))), blocks + 16 * i);
    }
}

void bc4(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks) {
    for (size_t i = 0; i < batch.blocks; i += lanes) {
        store(encode_channel(load_planes<1>(batch, i)[0], quality), blocks + 8 * i);
    }
}

void bc5(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks) {
    for (size_t i = 0; i < batch.blocks; i += lanes) {
        const auto planes = load_planes<2>(batch, i);
        store(join(encode_channel(planes[0], quality), encode_channel(planes[1], quality)), blocks + 16 * i);
    }
}

} // namespace assetninja::texture::bc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assetninja::texture::bc {

HWY_EXPORT(bc1);
HWY_EXPORT(bc1_errors);
HWY_EXPORT(bc3);
HWY_EXPORT(bc4);
HWY_EXPORT(bc5);

void encode_bc1(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks) {
    HWY_DYNAMIC_DISPATCH(bc1)(batch, quality, blocks);
}

void measure_bc1(const Batch<uint8_t>& batch, Quality quality, uint8_t* errors) {
    HWY_DYNAMIC_DISPATCH(bc1_errors)(batch, quality, errors);
}

void encode_bc3(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks) {
    HWY_DYNAMIC_DISPATCH(bc3)(batch, quality, blocks);
}

void encode_bc4(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks) {
    HWY_DYNAMIC_DISPATCH(bc4)(batch, quality, blocks);
}

void encode_bc5(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks) {
    HWY_DYNAMIC_DISPATCH(bc5)(batch, quality, blocks);
}

} // namespace assetninja::texture::bc
#endif
