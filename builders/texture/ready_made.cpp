#include "builders/texture/ready_made.hpp"

#include "builders/art/sources.hpp"

#include <assetninja/formats/texture.hpp>

namespace assetninja::texture {
namespace {

using art::load;

/// The bytes of a 4x4 block, or 0 if the format is not one of BC1 to BC7.
uint64_t dds_block_size(std::string_view code, uint32_t dxgi_format) {
    const auto is_in = [&](uint32_t first, uint32_t last) { return dxgi_format >= first && dxgi_format <= last; };
    if (code == "DXT1" || code == "ATI1" || code.starts_with("BC4") || is_in(70, 72) || is_in(79, 81)) {
        return 8;
    }
    return code.starts_with("DXT") || code == "ATI2" || code.starts_with("BC5") || is_in(73, 84) || is_in(94, 99) ? 16
                                                                                                                  : 0;
}

} // namespace

void check_ktx2(std::string_view bytes) {
    if (!bytes.starts_with(formats::ktx2_identifier)) {
        throw Error("this is not a KTX2 file, though its name says so");
    }
    const auto header = load<formats::Ktx2Header>(bytes, 0);
    for (uint64_t i = 0; i < std::max(header.levels, 1U); ++i) {
        const auto level = load<formats::Ktx2Level>(bytes, sizeof(header) + i * sizeof(formats::Ktx2Level));
        art::slice(bytes, level.offset, level.size);
    }
}

void check_dds(std::string_view bytes) {
    if (!bytes.starts_with("DDS ")) {
        throw Error("this is not a DDS file, though its name says so");
    }
    const std::string_view code = art::slice(bytes, 84, 4);
    const bool is_extended = code == "DX10";
    const uint64_t block_size = dds_block_size(code, is_extended ? load<uint32_t>(bytes, 128) : 0);
    const uint64_t texel_bits = code == std::string_view("\0\0\0\0", 4) ? load<uint32_t>(bytes, 88) : 0;

    // The least that it must hold: the mips of one face.
    uint64_t size = is_extended ? 148 : 128;
    for (uint32_t mip = 0; mip < std::clamp(load<uint32_t>(bytes, 28), 1U, 32U); ++mip) {
        const uint64_t height = std::max(load<uint32_t>(bytes, 12) >> mip, 1U);
        const uint64_t width = std::max(load<uint32_t>(bytes, 16) >> mip, 1U);
        size += (width + 3) / 4 * ((height + 3) / 4) * block_size + width * height * texel_bits / 8;
    }
    art::slice(bytes, 0, size);
}

} // namespace assetninja::texture
