#include <assetninja/readers/texture.hpp>

#include "bytes.hpp"

#include <assetninja/formats/ktx2.hpp>

#ifdef ASSETNINJA_HAS_ZSTD
#include <zstd.h>
#endif

#include <algorithm>
#include <numeric>

namespace assetninja::readers {

Read<Texture> read_texture(ByteView bytes) {
    if (!as_text(bytes).starts_with(formats::ktx2_identifier)) {
        return ReadError{"this is not a KTX2 file"};
    }
    formats::Ktx2File file;
    if (std::string fault = file.read(as_text(bytes)); !fault.empty()) {
        return ReadError{std::move(fault)};
    }
    const formats::Ktx2Header& header = file.header;
    Texture texture;
    texture.vk_format = header.vk_format;
    texture.block = file.block;
    texture.dimensions = header.depth != 0 ? 3 : header.height != 0 ? 2 : 1;
    texture.layers = std::max(header.layers, 1U);
    texture.faces = header.faces;
    texture.is_array = header.layers != 0;
    texture.is_premultiplied = file.is_premultiplied;
    texture.supercompression = Supercompression{header.supercompression};
    constexpr std::string_view letters = "01rgba"; // They are in the order of Swizzle.
    std::ranges::transform(file.swizzle, texture.swizzle.begin(),
                           [&](char letter) { return static_cast<Swizzle>(letters.find(letter) + 1); });
    for (std::uint32_t i = 0; i < file.levels.size(); ++i) {
        texture.levels.push_back({.width = std::max(header.width >> i, 1U),
                                  .height = std::max(header.height >> i, 1U),
                                  .depth = std::max(header.depth >> i, 1U),
                                  .size = static_cast<std::size_t>(file.levels[i].uncompressed_size),
                                  .stored = *slice(bytes, file.levels[i].offset, file.levels[i].size)});
    }
    texture.file = bytes;
    return texture;
}

Read<void> unpack_level(const Texture& texture, std::size_t level, std::span<std::byte> destination) {
    if (level >= texture.levels.size() || destination.size() != texture.levels[level].size) {
        return ReadError{"there is no level " + std::to_string(level) + " of " + std::to_string(destination.size()) +
                         " bytes"};
    }
    const ByteView stored = texture.levels[level].stored;
    if (texture.supercompression == Supercompression::none) {
        std::ranges::copy(stored, destination.begin());
        return {};
    }
    if (texture.supercompression != Supercompression::zstd) {
        return ReadError{"only zstd can be unpacked, and not BasisLZ or zlib"};
    }
#ifdef ASSETNINJA_HAS_ZSTD
    const std::size_t size = ZSTD_decompress(destination.data(), destination.size(), stored.data(), stored.size());
    if (size != destination.size()) {
        return ReadError{"cannot unpack level " + std::to_string(level) + ": " +
                         (ZSTD_isError(size) != 0 ? ZSTD_getErrorName(size) : "it is too short")};
    }
    return {};
#else
    return ReadError{
        "the game was compiled without zstd: install libzstd and configure again, or set texture.zstd to false"};
#endif
}

Read<std::vector<std::byte>> unpack_texture(const Texture& texture) {
    formats::Ktx2File file;
    if (std::string fault = file.read(as_text(texture.file)); !fault.empty()) {
        return ReadError{std::move(fault)};
    }
    const std::size_t alignment = std::lcm(std::max(file.block.size, 1U), 4U);
    std::size_t size = file.preamble_size;
    for (std::size_t i = file.levels.size(); i-- > 0;) {
        formats::Ktx2Level& level = file.levels[i];
        level.offset = (size + alignment - 1) / alignment * alignment;
        level.size = level.uncompressed_size;
        size = static_cast<std::size_t>(level.offset + level.size);
    }
    std::vector<std::byte> bytes(size);
    std::ranges::copy(texture.file.first(file.preamble_size), bytes.begin());
    file.header.supercompression = 0;
    file.write_header_and_index(bytes.data());
    for (std::size_t i = 0; i < file.levels.size(); ++i) {
        const auto place = std::span(bytes).subspan(static_cast<std::size_t>(file.levels[i].offset),
                                                    static_cast<std::size_t>(file.levels[i].size));
        if (const Read<void> unpacked = unpack_level(texture, i, place); !unpacked) {
            return unpacked.error();
        }
    }
    return bytes;
}

} // namespace assetninja::readers
