// Reads the products of type "texture", which are KTX 2.0 files.
#pragma once

#include <assetninja/formats/texel_block.hpp>
#include <assetninja/readers/read.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace assetninja::readers {

/// Where a channel comes from, with VkComponentSwizzle's numbers.
enum class Swizzle : std::uint32_t { zero = 1, one, r, g, b, a };

/// With KTX's numbers. The texture builder makes the first and `zstd`, and passes on `basis_lz`.
enum class Supercompression : std::uint32_t { none, basis_lz, zstd, zlib };

using TexelBlock = formats::TexelBlock;

struct Texture {
    /// One mip: its layers, each with its faces, each with its slices. Rows of blocks have no padding.
    struct Level {
        std::uint32_t width = 1;
        std::uint32_t height = 1;
        std::uint32_t depth = 1;
        std::size_t size = 0; ///< Without supercompression.
        ByteView stored;      ///< Ready to upload if there is no supercompression. Otherwise see `unpack_level`.
    };

    std::uint32_t vk_format = 0; ///< 0 for Basis Universal, which a transcoder must read from `file`.
    TexelBlock block;            ///< Its size is 0 for Basis Universal.
    std::uint32_t dimensions = 2;
    std::uint32_t layers = 1;
    std::uint32_t faces = 1;       ///< 6 for a cube.
    bool is_array = false;         ///< An array may have just one layer.
    bool is_premultiplied = false; ///< The colour has been multiplied by alpha.
    Supercompression supercompression = Supercompression::none;
    std::array<Swizzle, 4> swizzle{Swizzle::r, Swizzle::g, Swizzle::b, Swizzle::a}; ///< Apply it, or grey is red.
    std::vector<Level> levels;                                                      ///< At least one, from the largest.
    ByteView file;
};

/// Each level's size is checked against its format and sides, so a GPU that is given both reads no further.
Read<Texture> read_texture(ByteView bytes);

/// Copies or decompresses a level into `destination`, such as a staging buffer, which must have the level's size.
Read<void> unpack_level(const Texture& texture, std::size_t level, std::span<std::byte> destination);

/// Returns the whole KTX2 file without its supercompression.
Read<std::vector<std::byte>> unpack_texture(const Texture& texture);

} // namespace assetninja::readers
