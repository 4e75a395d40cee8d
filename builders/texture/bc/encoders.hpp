// The encoders of the BC formats. Each lane of a vector works on a block of its own.
//
// Machines share their products, so the bytes must be the same on every instruction set. Two rules see to that. The
// code uses only operations that IEEE 754 defines exactly, so no fused multiply-add and no approximate reciprocal. And
// no lane's result depends on its neighbours: a step is skipped only if no lane would have taken its result.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace assetninja::texture {

enum class Quality { fastest, fast, medium, thorough };

namespace bc {

constexpr size_t most_lanes = 16;

/// Some blocks that lie side by side. A texel is red, green, blue and alpha.
template <typename Channel>
struct Batch {
    std::array<const std::array<Channel, 4>*, 4> rows;
    size_t blocks; ///< This must be a multiple of `most_lanes`.
};

/// An encoder writes the blocks of a batch, one after the other.
template <typename Channel>
using Encoder = void (*)(const Batch<Channel>&, Quality, uint8_t* blocks);

void encode_bc1(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks);
void encode_bc3(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks);
void encode_bc4(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks);
void encode_bc5(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks);

/// An alpha of 0 or 255 comes out exactly.
void encode_bc7(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks);

/// This never gives up alpha for better colour, since an alpha test turns a small error into a hole.
void encode_bc7_cutout(const Batch<uint8_t>& batch, Quality quality, uint8_t* blocks);

/// This is the unsigned form, in which a negative value becomes 0. No value may be past the range of a half float.
void encode_bc6h(const Batch<float>& batch, Quality quality, uint8_t* blocks);

/// Writes for each block, as a uint32_t, the sum of the squared errors that BC1 would have.
void measure_bc1(const Batch<uint8_t>& batch, Quality quality, uint8_t* errors);

} // namespace bc
} // namespace assetninja::texture
