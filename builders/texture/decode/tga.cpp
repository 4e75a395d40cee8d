// stb decodes a TGA file's texels, but of the descriptor in its header it heeds only the order of the rows.
#include "builders/common/sources.hpp"
#include "builders/texture/decode/decode.hpp"

#include <span>

namespace assetninja::texture {
namespace {

constexpr size_t header_size = 18;
constexpr size_t type_at = 2;

Picture<uint8_t> decode_texels(std::string_view bytes) {
    return std::get<Picture<uint8_t>>(decode_with_stb(bytes));
}

bool has_palette(std::string_view bytes) {
    return bytes[1] == 1;
}

bool has_16_bit_colors(std::string_view bytes) {
    const bool is_grey = (bytes[type_at] & 7) == 3;
    return !is_grey && bytes[has_palette(bytes) ? 7 : 16] == 16;
}

/// stb drops the top bit of a 16-bit colour. It decodes this file to texels whose red or alpha shows that bit.
std::string showing_top_bits(std::string bytes) {
    if (!has_palette(bytes)) {
        bytes[type_at] |= 1; // grey and alpha, a byte each
        return bytes;
    }
    const size_t start = header_size + art::load<uint8_t>(bytes, 0);
    const size_t end = std::min(start + size_t{2} * art::load<uint16_t>(bytes, 5), bytes.size());
    for (size_t high = start + 1; high < end; high += 2) {
        bytes[high] = static_cast<char>(art::load<uint8_t>(bytes, high) >> 1);
    }
    return bytes;
}

} // namespace

Image decode_tga(std::string_view bytes) {
    Picture<uint8_t> picture = decode_texels(bytes);
    const auto descriptor = art::load<uint8_t>(bytes, header_size - 1);
    const bool declares_alpha = (descriptor & 0x0F) != 0;
    if (declares_alpha && has_16_bit_colors(bytes)) {
        const Picture<uint8_t> top_bits = decode_texels(showing_top_bits(std::string(bytes)));
        const size_t channel = has_palette(bytes) ? 0 : 3;
        for (size_t i = 0; i < picture.texels.size(); ++i) {
            picture.texels[i][3] = top_bits.texels[i][channel] >= 128 ? 255 : 0;
        }
    }
    // Programs write real alpha without declaring it, and declare a single bit without setting it. So in those cases
    // the values decide.
    if ((!declares_alpha || has_16_bit_colors(bytes)) &&
        std::ranges::all_of(picture.texels, [](const auto& texel) { return texel[3] == 0; })) {
        for (Texel<uint8_t>& texel : picture.texels) {
            texel[3] = 255;
        }
    }
    if (constexpr uint8_t right_to_left = 0x10; (descriptor & right_to_left) != 0) {
        for (size_t y = 0; y < picture.height; ++y) {
            std::ranges::reverse(std::span(picture.texels).subspan(y * picture.width, picture.width));
        }
    }
    return picture;
}

} // namespace assetninja::texture
