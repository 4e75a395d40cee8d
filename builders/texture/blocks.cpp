#include "builders/texture/blocks.hpp"

#include <astcenc.h>
#include <stb_dxt.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>

namespace assetninja::texture {
namespace {

/// A picture cut into the squares that become blocks. Atlases and gradients repeat theirs, and each is encoded once.
struct Tiles {
    std::vector<Texel<uint8_t>> distinct; ///< One below the other, which makes a picture that is one tile wide.
    uint32_t count = 0;
    std::vector<uint32_t> order; ///< For each block of the picture, its tile.
};

/// A tile that reaches past an edge repeats the last texels.
void append_tile(const Picture<uint8_t>& picture, size_t left, size_t top, size_t side,
                 std::vector<Texel<uint8_t>>& to) {
    const size_t inside = std::min(side, picture.width - left);
    to.resize(to.size() + side * side);
    Texel<uint8_t>* next = &to[to.size() - side * side];
    for (size_t y = top; y < top + side; ++y) {
        const Texel<uint8_t>* row = &picture.texels[std::min<size_t>(y, picture.height - 1) * picture.width + left];
        next = std::fill_n(std::copy_n(row, inside, next), side - inside, row[inside - 1]);
    }
}

Tiles cut_into_tiles(const Picture<uint8_t>& picture, size_t side) {
    const size_t area = side * side;
    Tiles tiles;
    tiles.distinct.reserve((picture.width + side) * (picture.height + side));
    const auto bytes_of = [&](size_t tile) {
        return std::string_view(reinterpret_cast<const char*>(&tiles.distinct[tile * area]), area * 4);
    };
    std::vector<uint32_t> recent(1 << 14); // by hash; a tile that has been pushed out is just encoded again
    for (size_t top = 0; top < picture.height; top += side) {
        for (size_t left = 0; left < picture.width; left += side) {
            append_tile(picture, left, top, side, tiles.distinct);
            uint32_t& known = recent[std::hash<std::string_view>()(bytes_of(tiles.count)) % recent.size()];
            if (known < tiles.count && bytes_of(known) == bytes_of(tiles.count)) {
                tiles.distinct.resize(tiles.count * area);
            } else {
                known = tiles.count++;
            }
            tiles.order.push_back(known);
        }
    }
    return tiles;
}

void compress_bc(const Tiles& tiles, const Format& format, Quality quality, uint8_t* block) {
    const int mode = quality == Quality::fastest ? STB_DXT_NORMAL : STB_DXT_HIGHQUAL;
    for (size_t tile = 0; tile < tiles.count; ++tile, block += format.block_size) {
        const Texel<uint8_t>* texels = &tiles.distinct[tile * 16];
        if (format.encoding == Encoding::bc1 || format.encoding == Encoding::bc3) {
            stb_compress_dxt_block(block, texels->data(), format.encoding == Encoding::bc3 ? 1 : 0, mode);
            continue;
        }
        // BC5 is two blocks of BC4.
        for (size_t channel = 0; channel < format.block_size / 8; ++channel) {
            std::array<uint8_t, 16> values{};
            std::transform(texels, texels + 16, values.begin(), [&](const auto& texel) { return texel[channel]; });
            stb_compress_bc4_block(block + 8 * channel, values.data());
        }
    }
}

void check_astc(astcenc_error status) {
    if (status != ASTCENC_SUCCESS) {
        throw Error(std::string("cannot encode ASTC: ") + astcenc_get_error_string(status));
    }
}

/// A context takes longer to make than a small image takes to encode, and carries nothing over from one to the next.
astcenc_context* astc_context(const Choice& choice, Quality quality) {
    using Context = std::shared_ptr<astcenc_context>;
    static std::map<std::tuple<uint32_t, bool, Quality>, Context> contexts;
    const uint32_t side = choice.format.block_side;
    Context& context = contexts[{side, choice.is_srgb(), quality}];
    if (!context) {
        const std::array efforts{ASTCENC_PRE_FASTEST, ASTCENC_PRE_FAST, ASTCENC_PRE_MEDIUM, ASTCENC_PRE_THOROUGH};
        astcenc_config config{};
        check_astc(astcenc_config_init(choice.is_srgb() ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR, side, side, 1,
                                       efforts.at(static_cast<size_t>(quality)), ASTCENC_FLG_SELF_DECOMPRESS_ONLY,
                                       &config));
        astcenc_context* made = nullptr;
        check_astc(astcenc_context_alloc(&config, 1, &made));
        context = {made, astcenc_context_free};
    }
    return context.get();
}

void compress_astc(Tiles& tiles, const Choice& choice, Quality quality, std::span<uint8_t> blocks) {
    const uint32_t side = choice.format.block_side;
    void* slice = tiles.distinct.data();
    astcenc_image image{side, side * tiles.count, 1, ASTCENC_TYPE_U8, &slice};
    const astcenc_swizzle as_it_is{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
    check_astc(
        astcenc_compress_image(astc_context(choice, quality), &image, &as_it_is, blocks.data(), blocks.size(), 0));
}

} // namespace

std::string compress(const Picture<uint8_t>& picture, const Choice& choice, Quality quality) {
    const size_t size = choice.format.block_size;
    Tiles tiles = cut_into_tiles(picture, choice.format.block_side);
    std::vector<uint8_t> blocks(tiles.count * size);
    if (choice.format.encoding == Encoding::astc) {
        compress_astc(tiles, choice, quality, blocks);
    } else {
        compress_bc(tiles, choice.format, quality, blocks.data());
    }
    std::string bytes(tiles.order.size() * size, '\0');
    for (size_t i = 0; i < tiles.order.size(); ++i) {
        std::memcpy(&bytes[i * size], &blocks[tiles.order[i] * size], size);
    }
    return bytes;
}

} // namespace assetninja::texture
