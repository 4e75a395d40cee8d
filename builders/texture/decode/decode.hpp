#pragma once

#include "builders/texture/metadata.hpp"

#include <assetninja/diagnostic.hpp>

#include <iosfwd>

namespace assetninja::texture {

/// The longest side that desktop GPUs sample.
constexpr int64_t largest_side = 16384;

struct Decoded {
    Image image;
    Metadata metadata; ///< It is yet to be applied.
};

/// Goes by the bytes, whatever the file's name says. The file must be able to seek.
Decoded decode(std::istream& file, uint64_t size, Workers& workers);

Decoded decode_exr(std::istream& file, uint64_t size, Workers& workers);
Decoded decode_jpeg(std::string_view bytes);
Decoded decode_png(std::istream& file, uint64_t size);
Decoded decode_tiff(std::string_view bytes);
Decoded decode_webp(std::string_view bytes);
Image decode_bmp(std::string_view bytes);
Image decode_tga(std::string_view bytes);

/// Decodes Radiance HDR, and the texels of BMP and TGA.
Image decode_with_stb(std::string_view bytes);

/// Each decoder calls this with the header's size, before it decodes anything.
void check_size(int64_t width, int64_t height);

} // namespace assetninja::texture
