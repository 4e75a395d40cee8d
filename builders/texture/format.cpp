#include "builders/texture/format.hpp"

#include <algorithm>
#include <array>

namespace assetninja::texture {
namespace {

constexpr std::array<Format, 16> formats{{
    {"rgba8", Encoding::rgba8, 1, 4, 37, 43},
    {"r16", Encoding::r16, 1, 2, 70, 0},
    {"rgba16", Encoding::rgba16, 1, 8, 91, 0},
    {"rgba16f", Encoding::rgba16f, 1, 8, 97, 0},
    {"bc1", Encoding::bc1, 4, 8, 131, 132},
    {"bc3", Encoding::bc3, 4, 16, 137, 138},
    {"bc4", Encoding::bc4, 4, 8, 139, 0},
    {"bc5", Encoding::bc5, 4, 16, 141, 0},
    {"bc6h", Encoding::bc6h, 4, 16, 143, 0},
    {"bc7", Encoding::bc7, 4, 16, 145, 146},
    {"astc4x4", Encoding::astc, 4, 16, 157, 158},
    {"astc5x5", Encoding::astc, 5, 16, 161, 162},
    {"astc6x6", Encoding::astc, 6, 16, 165, 166},
    {"astc8x8", Encoding::astc, 8, 16, 171, 172},
    {"astc10x10", Encoding::astc, 10, 16, 179, 180},
    {"astc12x12", Encoding::astc, 12, 16, 183, 184},
}};

} // namespace

std::span<const Format> all_formats() {
    return formats;
}

const Format& format_named(std::string_view name) {
    return *std::ranges::find(formats, name, &Format::name);
}

} // namespace assetninja::texture
