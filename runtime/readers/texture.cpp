#include <assetninja/readers/texture.hpp>

#include "bytes.hpp"
#include "texel_block.hpp"

#include <assetninja/formats/texture.hpp>

#ifdef ASSETNINJA_HAS_ZSTD
#include <zstd.h>
#endif

#include <algorithm>

namespace assetninja::readers {
namespace {

using formats::Ktx2Header;
using formats::Ktx2Level;

Read<void> read_shape(const Ktx2Header& header, Texture& texture) {
    const bool is_cube = header.faces == 6 && header.width == header.height && header.depth == 0;
    if (header.width == 0 || (header.height == 0 && header.depth != 0) || (header.faces != 1 && !is_cube)) {
        return ReadError{"no texture has these sides and faces"};
    }
    if (header.levels > static_cast<std::uint32_t>(std::bit_width(header.width | header.height | header.depth))) {
        return ReadError{"it has more levels than its sides allow"};
    }
    texture.dimensions = header.depth != 0 ? 3 : header.height != 0 ? 2 : 1;
    texture.layers = std::max(header.layers, 1U);
    texture.faces = header.faces;
    texture.is_array = header.layers != 0;
    return {};
}

Read<void> read_format(const Ktx2Header& header, Texture& texture) {
    texture.vk_format = header.vk_format;
    texture.supercompression = Supercompression{header.supercompression};
    if (texture.supercompression > Supercompression::zlib) {
        return ReadError{"the supercompression scheme " + std::to_string(header.supercompression) + " is unknown"};
    }
    if (const auto block = texel_block_of(header.vk_format)) {
        texture.block = *block;
    } else if (header.vk_format != 0) {
        return ReadError{"the VkFormat " + std::to_string(header.vk_format) + " is unknown"};
    }
    return {};
}

Read<void> read_swizzle(const Ktx2Header& header, Texture& texture) {
    constexpr std::string_view key("KTXswizzle\0", 11);
    constexpr std::string_view letters = "01rgba"; // in the order of Swizzle
    const auto entries = slice(texture.file, header.key_values_offset, header.key_values_size);
    if (!entries) {
        return cut_short();
    }
    for (std::uint64_t offset = 0; const auto size = load<std::uint32_t>(*entries, offset);) {
        const auto entry = slice(*entries, offset + 4, *size);
        if (!entry) {
            return ReadError{"an entry reaches past the keys and values"};
        }
        if (std::string_view text = as_text(*entry); text.starts_with(key)) {
            text = text.substr(key.size(), 4);
            if (text.size() != 4 || text.find_first_not_of(letters) != std::string_view::npos) {
                return ReadError{"KTXswizzle is not four of r, g, b, a, 0 and 1"};
            }
            std::ranges::transform(text, texture.swizzle.begin(),
                                   [&](char letter) { return static_cast<Swizzle>(letters.find(letter) + 1); });
        }
        offset += 4 + (std::uint64_t{*size} + 3) / 4 * 4;
    }
    return {};
}

/// It divides, since the product of damaged sides could wrap around to the right size.
bool has_right_size(const Texture& texture, const Texture::Level& level) {
    std::size_t rest = level.size;
    for (const std::uint32_t factor :
         {(level.width - 1) / texture.block.width + 1, (level.height - 1) / texture.block.height + 1, level.depth,
          texture.layers, texture.faces, texture.block.size}) {
        rest = rest % factor == 0 ? rest / factor : 0;
    }
    return rest == 1;
}

/// So that a damaged header cannot make a game allocate much more than the file could ever fill.
bool could_hold(ByteView frames, std::uint64_t size) {
    constexpr std::uint64_t best_ratio = 32768; // zstd's: 4 bytes for a block of 128 KiB
    return size / best_ratio <= frames.size();
}

Read<void> read_levels(const Ktx2Header& header, Texture& texture) {
    for (std::uint32_t i = 0; i < std::max(header.levels, 1U); ++i) {
        const auto place = load<Ktx2Level>(texture.file, sizeof(header) + i * sizeof(Ktx2Level));
        const auto stored = place ? slice(texture.file, place->offset, place->size) : std::nullopt;
        if (!stored) {
            return cut_short();
        }
        const Texture::Level level{.width = std::max(header.width >> i, 1U),
                                   .height = std::max(header.height >> i, 1U),
                                   .depth = std::max(header.depth >> i, 1U),
                                   .size = static_cast<std::size_t>(place->uncompressed_size),
                                   .stored = *stored};
        const bool is_plain = texture.supercompression == Supercompression::none;
        if ((is_plain ? stored->size() != level.size : !could_hold(*stored, level.size)) ||
            (texture.vk_format != 0 && !has_right_size(texture, level))) {
            return ReadError{"level " + std::to_string(i) + " has the wrong size for its format and sides"};
        }
        texture.levels.push_back(level);
    }
    return {};
}

} // namespace

Read<Texture> read_texture(ByteView bytes) {
    if (!as_text(bytes).starts_with(formats::ktx2_identifier)) {
        return ReadError{"this is not a KTX2 file"};
    }
    const auto header = load<Ktx2Header>(bytes, 0);
    if (!header) {
        return cut_short();
    }
    Texture texture;
    texture.file = bytes;
    for (const auto step : {read_shape, read_format, read_swizzle, read_levels}) {
        if (const Read<void> done = step(*header, texture); !done) {
            return done.error();
        }
    }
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
    return ReadError{"the game was compiled without zstd"};
#endif
}

} // namespace assetninja::readers
