// Smaller attributes, as KHR_mesh_quantization allows.
#pragma once

#include "builders/model/primitive.hpp"

#include <array>
#include <optional>

namespace assetninja::model {

/// Returns integers of 8 or 16 bits that stand for numbers from 0, or from -1, to 1.
Stream to_normalized(const std::vector<float>& values, Component component, size_t width);

/// The cube around the positions of a mesh.
struct Box {
    std::array<float, 3> least;
    float extent;
};

Box measure(const std::vector<Primitive>& primitives);

/// A position is `origin` plus `step` times its three whole numbers.
struct Grid {
    std::array<float, 3> origin;
    float step;
};

/// One for all the primitives of a mesh. None if a skin or a morph target would move them before it is applied.
std::optional<Grid> fit_grid(const std::vector<Primitive>& primitives);

void quantize(Primitive& primitive, const std::optional<Grid>& grid);

/// Whether it has an attribute that glTF allows only with the extension.
bool needs_quantization_extension(const Primitive& primitive);

} // namespace assetninja::model
