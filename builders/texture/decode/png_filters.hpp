#pragma once

#include "builders/texture/image.hpp"

namespace assetninja::texture {

/// This many rows may be written before the first of them has been read to its end.
constexpr uint32_t most_rows_in_band = 64;

/// Fills a picture from a PNG file's inflated rows, which have `samples` samples in a texel. It may read up to 8 bytes
/// past them. Returns false if a row names no filter.
template <typename Channel>
bool unfilter_png(const uint8_t* rows, size_t samples, Picture<Channel>& picture);

} // namespace assetninja::texture
