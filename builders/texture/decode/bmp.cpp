// stb reads every BMP file but those with run lengths, so these are rewritten without.
#include "builders/common/sources.hpp"
#include "builders/texture/decode/decode.hpp"

namespace assetninja::texture {
namespace {

using art::load;

constexpr size_t texels_at = 10;
constexpr size_t header_at = 14;
constexpr size_t depth_at = 28;
constexpr size_t compression_at = 30;

/// Returns a byte for each texel. Those that the runs skip get the palette's first colour.
std::string expand_runs(std::string_view runs, bool has_nibbles, size_t stride, size_t height) {
    std::string rows(stride * height, '\0');
    size_t x = 0;
    size_t y = 0;
    const auto put = [&](uint8_t byte, size_t number) {
        if (x < stride && y < height) {
            rows[y * stride + x] = static_cast<char>(!has_nibbles ? byte : number % 2 == 0 ? byte >> 4 : byte & 15);
        }
        ++x;
    };
    for (size_t at = 0; y < height;) {
        const auto [count, code] = load<std::array<uint8_t, 2>>(runs, at);
        at += 2;
        if (count > 0) {
            for (size_t i = 0; i < count; ++i) {
                put(code, i);
            }
        } else if (code < 2) { // The row ends, or the whole image does.
            x = 0;
            y = code == 0 ? y + 1 : height;
        } else if (code == 2) {
            x += load<uint8_t>(runs, at++);
            y += load<uint8_t>(runs, at++);
        } else {
            for (size_t i = 0; i < code; ++i) {
                put(load<uint8_t>(runs, at + (has_nibbles ? i / 2 : i)), i);
            }
            at += art::round_up(has_nibbles ? (code + 1) / 2 : code, 2);
        }
    }
    return rows;
}

} // namespace

Image decode_bmp(std::string_view bytes) {
    const uint32_t compression = load<uint32_t>(bytes, header_at) >= 40 ? load<uint32_t>(bytes, compression_at) : 0;
    if (compression != 1 && compression != 2) {
        return decode_with_stb(bytes);
    }
    const int64_t width = load<int32_t>(bytes, 18);
    const int64_t height = std::abs(int64_t{load<int32_t>(bytes, 22)});
    check_size(width, height);
    std::string plain(art::slice(bytes, 0, std::max(load<uint32_t>(bytes, texels_at), 54U)));
    plain[depth_at] = 8;
    plain[compression_at] = 0;
    return decode_with_stb(plain +
                           expand_runs(bytes.substr(plain.size()), compression == 2, art::round_up(width, 4), height));
}

} // namespace assetninja::texture
