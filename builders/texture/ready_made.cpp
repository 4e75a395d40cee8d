#include "builders/texture/ready_made.hpp"

#include "builders/common/sources.hpp"
#include "builders/texture/zstd_frame.hpp"

#include <assetninja/formats/ktx2.hpp>

#include <libdeflate.h>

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

std::string inflate(std::string_view stream, size_t size) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    constexpr size_t best_ratio = 1032;
    std::string bytes(size / best_ratio <= stream.size() ? size : 0, '\0');
    if (!inflater || bytes.size() != size ||
        libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), bytes.data(), size, nullptr) !=
            LIBDEFLATE_SUCCESS) {
        throw Error("cannot read this KTX2 file: a level's zlib stream is damaged");
    }
    return bytes;
}

std::string with_zstd(std::string_view bytes, formats::Ktx2File file, Workers& workers) {
    std::string result(bytes.substr(0, file.preamble_size));
    for (size_t i = file.levels.size(); i-- > 0;) {
        formats::Ktx2Level& level = file.levels[i];
        const std::string texels = inflate(bytes.substr(level.offset, level.size), level.uncompressed_size);
        level.offset = result.size();
        ZstdFrame(texels.size(), usual_zstd_level, workers, [&](std::string_view piece) {
            result += piece;
        }).add(texels);
        level.size = result.size() - level.offset;
    }
    file.header.supercompression = formats::Ktx2Header::zstd;
    file.write_header_and_index(result.data());
    return result;
}

} // namespace

std::string check_ktx2(std::string bytes, Workers& workers) {
    if (!bytes.starts_with(formats::ktx2_identifier)) {
        throw Error("this is not a KTX2 file, though its name says so");
    }
    formats::Ktx2File file;
    if (const std::string fault = file.read(bytes); !fault.empty()) {
        throw Error("cannot read this KTX2 file: " + fault);
    }
    return file.header.supercompression == formats::Ktx2Header::zlib ? with_zstd(bytes, file, workers)
                                                                     : std::move(bytes);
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
