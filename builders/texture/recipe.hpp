// A recipe says which images make a texture. A .texture file holds one, and an image is the recipe of itself.
#pragma once

#include "builders/texture/shapes.hpp"

#include <assetninja/builder.hpp>

namespace assetninja::texture {

/// Where one channel of a packed texture comes from.
struct Ingredient {
    std::optional<size_t> image; ///< This is an index into the recipe's images. Without one, `value` fills the channel.
    std::optional<size_t> channel; ///< Without one, it is the same channel of the image, or else the image's grey.
    bool is_inverted = false;
    float value = 0;
};

struct Recipe {
    std::vector<std::string> images;                   ///< These are source paths, and there is at least one.
    std::optional<Shape> shape;                        ///< With a shape, each image is a slice.
    std::optional<std::array<Ingredient, 4>> channels; ///< Without either, there is just one image.
};

Recipe parse_recipe(const Value& document, const std::string& source);

/// Returns the recipe of the request's source.
Recipe read_recipe(sdk::Request& request);

} // namespace assetninja::texture
