// The texture builder's products: KTX 2.0 files, one for each use of an image.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace assetninja::formats {

inline constexpr std::string_view texture_product_type = "texture";
inline constexpr std::string_view dds_product_type = "texture_dds"; ///< A DDS source, as it is.

/// Of an image's uses, the first in this order has SubId 0, and each other the SubId of its label.
enum class TextureUsage {
    color,        ///< sRGB, with alpha for blending.
    opaque_color, ///< sRGB, with an alpha that is unused or holds something else, such as smoothness.
    cutout,       ///< sRGB, with alpha for a test against a threshold.
    normal,       ///< Directions. Only x and y are in every format.
    data,         ///< Linear numbers, each channel on its own.
};

/// The products' labels, in the order of TextureUsage. Without a `color` beside it, `opaque_color` takes that label.
inline constexpr std::array<std::string_view, 5> texture_usage_names{"color", "opaque_color", "cutout", "normal",
                                                                     "data"};

constexpr std::string_view name_of(TextureUsage usage) {
    return texture_usage_names[static_cast<size_t>(usage)];
}

inline constexpr std::string_view ktx2_identifier = "\xABKTX 20\xBB\r\n\x1A\n";

/// The start of a KTX 2.0 file, little-endian. A Ktx2Level for each mip follows, the largest first.
struct Ktx2Header {
    static constexpr uint32_t zstd = 2;
    static constexpr uint32_t zlib = 3;

    std::array<char, 12> identifier{};
    uint32_t vk_format = 0;
    uint32_t type_size = 1;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t depth = 0;
    uint32_t layers = 0;
    uint32_t faces = 1;
    uint32_t levels = 0;
    uint32_t supercompression = 0; ///< 0 for none.
    uint32_t descriptor_offset = 0;
    uint32_t descriptor_size = 0;
    uint32_t key_values_offset = 0;
    uint32_t key_values_size = 0;
    uint64_t global_data_offset = 0;
    uint64_t global_data_size = 0;
};

struct Ktx2Level {
    uint64_t offset = 0;
    uint64_t size = 0;
    uint64_t uncompressed_size = 0;
};

static_assert(sizeof(Ktx2Header) == 80 && sizeof(Ktx2Level) == 24);

} // namespace assetninja::formats
