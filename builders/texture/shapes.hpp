// Cuts the faces of a cube, the layers of an array or the slices of a volume out of one image.
#pragma once

#include "builders/texture/image.hpp"
#include "builders/texture/workers.hpp"

#include <optional>

namespace assetninja::texture {

enum class Shape { flat, cube, array, volume };

/// Desktop GPUs take no more layers than this, and no volume with a longer side.
constexpr uint32_t most_slices = 2048;

struct Grid {
    uint32_t columns;
    uint32_t rows;
};

/// An image's proportions tell how it holds a cube. Without a `grid`, it holds other slices as squares in one row or
/// one column.
Image cut_into_slices(Image image, Shape shape, std::optional<Grid> grid, bool is_srgb, Workers& workers);

/// Throws if a GPU would refuse a texture of this shape for its sides or its slices.
void check_shape(const Image& image, Shape shape);

} // namespace assetninja::texture
