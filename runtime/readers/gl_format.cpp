#include <assetninja/readers/gl_format.hpp>

#include <algorithm>

namespace assetninja::readers {
namespace {

struct Row {
    std::uint32_t vk_format;
    std::uint32_t internal_format;
    std::uint32_t format;
    std::uint32_t type;
    std::uint32_t without_srgb;
};

constexpr Row rows[]{
    {2, 0x8056, 0x1908, 0x8033, 0x8056},   // R4G4B4A4_UNORM_PACK16
    {3, 0x8056, 0x80E1, 0x8033, 0x8056},   // B4G4R4A4_UNORM_PACK16
    {4, 0x8D62, 0x1907, 0x8363, 0x8D62},   // R5G6B5_UNORM_PACK16
    {5, 0x8D62, 0x1907, 0x8364, 0x8D62},   // B5G6R5_UNORM_PACK16
    {6, 0x8057, 0x1908, 0x8034, 0x8057},   // R5G5B5A1_UNORM_PACK16
    {7, 0x8057, 0x80E1, 0x8034, 0x8057},   // B5G5R5A1_UNORM_PACK16
    {8, 0x8057, 0x80E1, 0x8366, 0x8057},   // A1R5G5B5_UNORM_PACK16
    {9, 0x8229, 0x1903, 0x1401, 0x8229},   // R8_UNORM
    {10, 0x8F94, 0x1903, 0x1400, 0x8F94},  // R8_SNORM
    {13, 0x8232, 0x8D94, 0x1401, 0x8232},  // R8_UINT
    {14, 0x8231, 0x8D94, 0x1400, 0x8231},  // R8_SINT
    {15, 0x8FBD, 0x1903, 0x1401, 0x8229},  // R8_SRGB
    {16, 0x822B, 0x8227, 0x1401, 0x822B},  // R8G8_UNORM
    {17, 0x8F95, 0x8227, 0x1400, 0x8F95},  // R8G8_SNORM
    {20, 0x8238, 0x8228, 0x1401, 0x8238},  // R8G8_UINT
    {21, 0x8237, 0x8228, 0x1400, 0x8237},  // R8G8_SINT
    {22, 0x8FBE, 0x8227, 0x1401, 0x822B},  // R8G8_SRGB
    {23, 0x8051, 0x1907, 0x1401, 0x8051},  // R8G8B8_UNORM
    {24, 0x8F96, 0x1907, 0x1400, 0x8F96},  // R8G8B8_SNORM
    {27, 0x8D7D, 0x8D98, 0x1401, 0x8D7D},  // R8G8B8_UINT
    {28, 0x8D8F, 0x8D98, 0x1400, 0x8D8F},  // R8G8B8_SINT
    {29, 0x8C41, 0x1907, 0x1401, 0x8051},  // R8G8B8_SRGB
    {30, 0x8051, 0x80E0, 0x1401, 0x8051},  // B8G8R8_UNORM
    {31, 0x8F96, 0x80E0, 0x1400, 0x8F96},  // B8G8R8_SNORM
    {34, 0x8D7D, 0x8D9A, 0x1401, 0x8D7D},  // B8G8R8_UINT
    {35, 0x8D8F, 0x8D9A, 0x1400, 0x8D8F},  // B8G8R8_SINT
    {36, 0x8C41, 0x80E0, 0x1401, 0x8051},  // B8G8R8_SRGB
    {37, 0x8058, 0x1908, 0x1401, 0x8058},  // R8G8B8A8_UNORM
    {38, 0x8F97, 0x1908, 0x1400, 0x8F97},  // R8G8B8A8_SNORM
    {41, 0x8D7C, 0x8D99, 0x1401, 0x8D7C},  // R8G8B8A8_UINT
    {42, 0x8D8E, 0x8D99, 0x1400, 0x8D8E},  // R8G8B8A8_SINT
    {43, 0x8C43, 0x1908, 0x1401, 0x8058},  // R8G8B8A8_SRGB
    {44, 0x8058, 0x80E1, 0x1401, 0x8058},  // B8G8R8A8_UNORM
    {45, 0x8F97, 0x80E1, 0x1400, 0x8F97},  // B8G8R8A8_SNORM
    {48, 0x8D7C, 0x8D9B, 0x1401, 0x8D7C},  // B8G8R8A8_UINT
    {49, 0x8D8E, 0x8D9B, 0x1400, 0x8D8E},  // B8G8R8A8_SINT
    {50, 0x8C43, 0x80E1, 0x1401, 0x8058},  // B8G8R8A8_SRGB
    {58, 0x8059, 0x80E1, 0x8368, 0x8059},  // A2R10G10B10_UNORM_PACK32
    {64, 0x8059, 0x1908, 0x8368, 0x8059},  // A2B10G10R10_UNORM_PACK32
    {68, 0x906F, 0x8D99, 0x8368, 0x906F},  // A2B10G10R10_UINT_PACK32
    {70, 0x822A, 0x1903, 0x1403, 0x822A},  // R16_UNORM
    {71, 0x8F98, 0x1903, 0x1402, 0x8F98},  // R16_SNORM
    {74, 0x8234, 0x8D94, 0x1403, 0x8234},  // R16_UINT
    {75, 0x8233, 0x8D94, 0x1402, 0x8233},  // R16_SINT
    {76, 0x822D, 0x1903, 0x140B, 0x822D},  // R16_SFLOAT
    {77, 0x822C, 0x8227, 0x1403, 0x822C},  // R16G16_UNORM
    {78, 0x8F99, 0x8227, 0x1402, 0x8F99},  // R16G16_SNORM
    {81, 0x823A, 0x8228, 0x1403, 0x823A},  // R16G16_UINT
    {82, 0x8239, 0x8228, 0x1402, 0x8239},  // R16G16_SINT
    {83, 0x822F, 0x8227, 0x140B, 0x822F},  // R16G16_SFLOAT
    {84, 0x8054, 0x1907, 0x1403, 0x8054},  // R16G16B16_UNORM
    {85, 0x8F9A, 0x1907, 0x1402, 0x8F9A},  // R16G16B16_SNORM
    {88, 0x8D77, 0x8D98, 0x1403, 0x8D77},  // R16G16B16_UINT
    {89, 0x8D89, 0x8D98, 0x1402, 0x8D89},  // R16G16B16_SINT
    {90, 0x881B, 0x1907, 0x140B, 0x881B},  // R16G16B16_SFLOAT
    {91, 0x805B, 0x1908, 0x1403, 0x805B},  // R16G16B16A16_UNORM
    {92, 0x8F9B, 0x1908, 0x1402, 0x8F9B},  // R16G16B16A16_SNORM
    {95, 0x8D76, 0x8D99, 0x1403, 0x8D76},  // R16G16B16A16_UINT
    {96, 0x8D88, 0x8D99, 0x1402, 0x8D88},  // R16G16B16A16_SINT
    {97, 0x881A, 0x1908, 0x140B, 0x881A},  // R16G16B16A16_SFLOAT
    {98, 0x8236, 0x8D94, 0x1405, 0x8236},  // R32_UINT
    {99, 0x8235, 0x8D94, 0x1404, 0x8235},  // R32_SINT
    {100, 0x822E, 0x1903, 0x1406, 0x822E}, // R32_SFLOAT
    {101, 0x823C, 0x8228, 0x1405, 0x823C}, // R32G32_UINT
    {102, 0x823B, 0x8228, 0x1404, 0x823B}, // R32G32_SINT
    {103, 0x8230, 0x8227, 0x1406, 0x8230}, // R32G32_SFLOAT
    {104, 0x8D71, 0x8D98, 0x1405, 0x8D71}, // R32G32B32_UINT
    {105, 0x8D83, 0x8D98, 0x1404, 0x8D83}, // R32G32B32_SINT
    {106, 0x8815, 0x1907, 0x1406, 0x8815}, // R32G32B32_SFLOAT
    {107, 0x8D70, 0x8D99, 0x1405, 0x8D70}, // R32G32B32A32_UINT
    {108, 0x8D82, 0x8D99, 0x1404, 0x8D82}, // R32G32B32A32_SINT
    {109, 0x8814, 0x1908, 0x1406, 0x8814}, // R32G32B32A32_SFLOAT
    {122, 0x8C3A, 0x1907, 0x8C3B, 0x8C3A}, // B10G11R11_UFLOAT_PACK32
    {123, 0x8C3D, 0x1907, 0x8C3E, 0x8C3D}, // E5B9G9R9_UFLOAT_PACK32
    {124, 0x81A5, 0x1902, 0x1403, 0x81A5}, // D16_UNORM
    {126, 0x8CAC, 0x1902, 0x1406, 0x8CAC}, // D32_SFLOAT
    {131, 0x83F0, 0, 0, 0x83F0},           // BC1_RGB_UNORM
    {132, 0x8C4C, 0, 0, 0x83F0},           // BC1_RGB_SRGB
    {133, 0x83F1, 0, 0, 0x83F1},           // BC1_RGBA_UNORM
    {134, 0x8C4D, 0, 0, 0x83F1},           // BC1_RGBA_SRGB
    {135, 0x83F2, 0, 0, 0x83F2},           // BC2_UNORM
    {136, 0x8C4E, 0, 0, 0x83F2},           // BC2_SRGB
    {137, 0x83F3, 0, 0, 0x83F3},           // BC3_UNORM
    {138, 0x8C4F, 0, 0, 0x83F3},           // BC3_SRGB
    {139, 0x8DBB, 0, 0, 0x8DBB},           // BC4_UNORM
    {140, 0x8DBC, 0, 0, 0x8DBC},           // BC4_SNORM
    {141, 0x8DBD, 0, 0, 0x8DBD},           // BC5_UNORM
    {142, 0x8DBE, 0, 0, 0x8DBE},           // BC5_SNORM
    {143, 0x8E8F, 0, 0, 0x8E8F},           // BC6H_UFLOAT
    {144, 0x8E8E, 0, 0, 0x8E8E},           // BC6H_SFLOAT
    {145, 0x8E8C, 0, 0, 0x8E8C},           // BC7_UNORM
    {146, 0x8E8D, 0, 0, 0x8E8C},           // BC7_SRGB
    {147, 0x9274, 0, 0, 0x9274},           // ETC2_R8G8B8_UNORM
    {148, 0x9275, 0, 0, 0x9274},           // ETC2_R8G8B8_SRGB
    {149, 0x9276, 0, 0, 0x9276},           // ETC2_R8G8B8A1_UNORM
    {150, 0x9277, 0, 0, 0x9276},           // ETC2_R8G8B8A1_SRGB
    {151, 0x9278, 0, 0, 0x9278},           // ETC2_R8G8B8A8_UNORM
    {152, 0x9279, 0, 0, 0x9278},           // ETC2_R8G8B8A8_SRGB
    {153, 0x9270, 0, 0, 0x9270},           // EAC_R11_UNORM
    {154, 0x9271, 0, 0, 0x9271},           // EAC_R11_SNORM
    {155, 0x9272, 0, 0, 0x9272},           // EAC_R11G11_UNORM
    {156, 0x9273, 0, 0, 0x9273},           // EAC_R11G11_SNORM
};

/// Both APIs list ASTC's block sizes in one order. OpenGL has no separate formats for its floats.
std::optional<Row> find_astc(std::uint32_t vk_format) {
    using namespace formats::detail;
    constexpr std::uint32_t first_linear = 0x93B0;
    constexpr std::uint32_t first_srgb = 0x93D0;
    const bool has_floats = vk_format >= first_float_astc;
    const std::uint32_t index = has_floats ? vk_format - first_float_astc : (vk_format - first_astc) / 2;
    if (index >= std::size(astc_blocks)) {
        return std::nullopt;
    }
    const bool is_srgb = !has_floats && (vk_format - first_astc) % 2 == 1;
    return Row{vk_format, (is_srgb ? first_srgb : first_linear) + index, 0, 0, first_linear + index};
}

std::int32_t to_gl(Swizzle swizzle) {
    constexpr std::int32_t gl_red = 0x1903; // Green, blue and alpha follow it. GL_ZERO is 0, and GL_ONE is 1.
    const auto steps_from = [&](Swizzle first) {
        return static_cast<std::int32_t>(swizzle) - static_cast<std::int32_t>(first);
    };
    return swizzle < Swizzle::r ? steps_from(Swizzle::zero) : gl_red + steps_from(Swizzle::r);
}

} // namespace

std::optional<GlFormat> gl_format_of(const Texture& texture) {
    const Row* listed = std::ranges::find(rows, texture.vk_format, &Row::vk_format);
    const std::optional<Row> row = listed != std::end(rows) ? *listed : find_astc(texture.vk_format);
    if (!row) {
        return std::nullopt;
    }
    GlFormat result{row->internal_format, row->format, row->type, row->without_srgb};
    std::ranges::transform(texture.swizzle, result.swizzle.begin(), to_gl);
    return result;
}

} // namespace assetninja::readers
