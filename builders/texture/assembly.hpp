// Reads the images of a recipe, and makes one picture of them for a use.
#pragma once

#include "builders/texture/recipe.hpp"
#include "builders/texture/usage.hpp"

namespace assetninja::texture {

/// Floats are clamped to what the format can hold, with a warning.
std::vector<Decoded> read_images(const Recipe& recipe, const Options& options, sdk::Request& request, Workers& workers);

struct Assembly {
    Image image; ///< It is upright, and has the colours of sRGB or the normals of glTF.
    Shape shape;
    Use use;
    bool is_premultiplied;
};

/// Without a `usage`, the names and the texels give one.
Assembly assemble(std::vector<Decoded> images, const Recipe& recipe, std::optional<Usage> usage, const Options& options,
                  sdk::Request& request, Workers& workers);

} // namespace assetninja::texture
