#pragma once

#include "builders/texture/image.hpp"

#include <iosfwd>
#include <optional>

namespace assetninja::texture {

/// Decodes a PNG file that has no palette, key colour or interlacing, with `samples` samples in a texel. If anything is
/// odd, it returns nothing and leaves the verdict to libspng.
template <typename Channel>
std::optional<Picture<Channel>> decode_png_quickly(std::istream& file, uint64_t size, uint32_t width, uint32_t height,
                                                   size_t samples);

} // namespace assetninja::texture
