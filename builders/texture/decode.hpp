#pragma once

#include "builders/texture/image.hpp"

#include <assetninja/diagnostic.hpp>

namespace assetninja::texture {

/// The longest side that desktop GPUs sample.
constexpr int64_t largest_side = 16384;

/// Goes by the bytes, whatever the file's name says.
Image decode(const std::string& bytes);

Image decode_exr(const std::string& bytes);
Image decode_jpeg(std::string_view file);
Image decode_tga(std::string_view bytes);
Image decode_webp(std::string_view bytes);

/// BMP, Radiance HDR, and the texels of TGA.
Image decode_with_stb(std::string_view bytes);

/// Each decoder calls this with the header's size, before it decodes anything.
void check_size(int64_t width, int64_t height);

} // namespace assetninja::texture
