// The sizes of Vulkan's formats.
#pragma once

#include <cstdint>
#include <iterator>
#include <optional>

namespace assetninja::formats {

/// The unit in which a format stores texels. It is one texel unless the format is compressed.
struct TexelBlock {
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    std::uint32_t size = 0; ///< In bytes.
    std::uint32_t depth = 1;
};

namespace detail {

/// Neighbours in VkFormat whose blocks are alike.
struct FormatRun {
    std::uint32_t first;
    std::uint32_t last;
    TexelBlock block;
};

inline constexpr FormatRun format_runs[]{
    {1, 1, {1, 1, 1}},     {2, 8, {1, 1, 2}},                                                      // packed
    {9, 15, {1, 1, 1}},    {16, 22, {1, 1, 2}},    {23, 36, {1, 1, 3}},    {37, 69, {1, 1, 4}},    // 8 and 10 bits
    {70, 76, {1, 1, 2}},   {77, 83, {1, 1, 4}},    {84, 90, {1, 1, 6}},    {91, 97, {1, 1, 8}},    // 16 bits
    {98, 100, {1, 1, 4}},  {101, 103, {1, 1, 8}},  {104, 106, {1, 1, 12}}, {107, 109, {1, 1, 16}}, // 32 bits
    {110, 112, {1, 1, 8}}, {113, 115, {1, 1, 16}}, {116, 118, {1, 1, 24}}, {119, 121, {1, 1, 32}}, // 64 bits
    {122, 123, {1, 1, 4}},                                                                         // packed floats
    {124, 124, {1, 1, 2}}, {125, 126, {1, 1, 4}},  {127, 127, {1, 1, 1}},                          // depth or stencil
    {131, 134, {4, 4, 8}}, {135, 138, {4, 4, 16}}, {139, 140, {4, 4, 8}},  {141, 146, {4, 4, 16}}, // BC
    {147, 150, {4, 4, 8}}, {151, 152, {4, 4, 16}}, {153, 154, {4, 4, 8}},  {155, 156, {4, 4, 16}}, // ETC2 and EAC
};

inline constexpr TexelBlock astc_blocks[]{{4, 4, 16},  {5, 4, 16},   {5, 5, 16},   {6, 5, 16},  {6, 6, 16},
                                          {8, 5, 16},  {8, 6, 16},   {8, 8, 16},   {10, 5, 16}, {10, 6, 16},
                                          {10, 8, 16}, {10, 10, 16}, {12, 10, 16}, {12, 12, 16}};
inline constexpr std::uint32_t first_astc = 157; // each is followed by its sRGB form
inline constexpr std::uint32_t first_float_astc = 1000066000;

} // namespace detail

/// Knows Vulkan 1.0's formats, but for those with both depth and stencil, and ASTC's for floats.
constexpr std::optional<TexelBlock> texel_block_of(std::uint32_t vk_format) {
    using namespace detail;
    for (const FormatRun& run : format_runs) {
        if (vk_format >= run.first && vk_format <= run.last) {
            return run.block;
        }
    }
    for (const std::uint32_t index : {(vk_format - first_astc) / 2, vk_format - first_float_astc}) {
        if (index < std::size(astc_blocks)) {
            return astc_blocks[index];
        }
    }
    return std::nullopt;
}

/// Whether this is a format with both depth and stencil or one of an extension, whose block a KTX2 file must describe.
constexpr bool is_described_by_file(std::uint32_t vk_format) {
    return (vk_format >= 128 && vk_format <= 130) || vk_format >= 1000000000;
}

/// A level of PVRTC 1 has at least two blocks along each side.
constexpr std::uint32_t least_blocks_along(std::uint32_t vk_format) {
    constexpr std::uint32_t first_pvrtc = 1000054000;
    return vk_format - first_pvrtc < 8 && (vk_format - first_pvrtc) % 4 < 2 ? 2 : 1;
}

} // namespace assetninja::formats
