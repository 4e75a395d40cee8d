// Tells the images in which single texels are looked up, so that a block's error would tint a whole face or picture.
#pragma once

#include "builders/texture/image.hpp"
#include "builders/texture/name_facts.hpp"

namespace assetninja::texture {

/// Whether the image has few colours, or some more in strips, as the swatches and gradients have that models point
/// into.
bool is_palette(const Image& image, bool is_color);

/// Whether the image is a table for colour grading: a cube of colours, laid out flat. `name` is that of its file.
bool is_look_up_table(const Image& image, const NameFacts& name);

} // namespace assetninja::texture
