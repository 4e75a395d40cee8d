#include "texel_block.hpp"

namespace assetninja::readers {
namespace {

/// Neighbours in VkFormat whose blocks are alike.
struct Run {
    std::uint32_t first;
    std::uint32_t last;
    TexelBlock block;
};

constexpr Run runs[]{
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

constexpr TexelBlock astc[]{{4, 4, 16},  {5, 4, 16},   {5, 5, 16},   {6, 5, 16},  {6, 6, 16},
                            {8, 5, 16},  {8, 6, 16},   {8, 8, 16},   {10, 5, 16}, {10, 6, 16},
                            {10, 8, 16}, {10, 10, 16}, {12, 10, 16}, {12, 12, 16}};
constexpr std::uint32_t first_astc = 157; // each is followed by its sRGB form
constexpr std::uint32_t first_float_astc = 1000066000;

} // namespace

std::optional<TexelBlock> texel_block_of(std::uint32_t vk_format) {
    for (const Run& run : runs) {
        if (vk_format >= run.first && vk_format <= run.last) {
            return run.block;
        }
    }
    for (const std::uint32_t index : {(vk_format - first_astc) / 2, vk_format - first_float_astc}) {
        if (index < std::size(astc)) {
            return astc[index];
        }
    }
    return std::nullopt;
}

} // namespace assetninja::readers
