#include "builders/texture/shapes.hpp"

#include "builders/texture/panorama.hpp"

#include <assetninja/diagnostic.hpp>

#include <algorithm>
#include <span>

namespace assetninja::texture {
namespace {

struct Cell {
    uint32_t column;
    uint32_t row;
    bool is_upside_down = false;
};

/// The faces are in the order +x, -x, +y, -y, +z, -z.
constexpr std::array<Cell, 6> wide_cross{{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}};
constexpr std::array<Cell, 6> tall_cross{{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3, true}}};

std::vector<Cell> every_cell(Grid grid) {
    std::vector<Cell> cells;
    cells.reserve(size_t{grid.columns} * grid.rows);
    for (uint32_t i = 0; i < grid.columns * grid.rows; ++i) {
        cells.push_back({i % grid.columns, i / grid.columns});
    }
    return cells;
}

template <typename Channel>
Picture<Channel> cut(const Picture<Channel>& picture, Grid grid, std::span<const Cell> cells) {
    Picture<Channel> slices(picture.width / grid.columns, picture.height / grid.rows, cells.size());
    Texel<Channel>* next = slices.texels.data();
    for (const Cell& cell : cells) {
        Texel<Channel>* const start = next;
        for (size_t y = 0; y < slices.height; ++y) {
            const auto* row = picture.row(size_t{cell.row} * slices.height + y);
            next = std::copy_n(row + size_t{cell.column} * slices.width, slices.width, next);
        }
        if (cell.is_upside_down) {
            std::reverse(start, next);
        }
    }
    return slices;
}

template <typename Channel>
std::string size_of(const Picture<Channel>& picture) {
    return std::to_string(picture.width) + "x" + std::to_string(picture.height);
}

template <typename Channel>
Picture<Channel> cut_cube(const Picture<Channel>& picture, bool is_srgb, Workers& workers) {
    const auto has_squares = [&](Grid grid) {
        return picture.width % grid.columns == 0 && picture.width / grid.columns * grid.rows == picture.height;
    };
    if (has_squares({4, 3})) {
        return cut(picture, {4, 3}, wide_cross);
    }
    if (has_squares({3, 4})) {
        return cut(picture, {3, 4}, tall_cross);
    }
    for (const Grid strip : {Grid{6, 1}, Grid{1, 6}}) {
        if (has_squares(strip)) {
            return cut(picture, strip, every_cell(strip));
        }
    }
    if (has_squares({2, 1})) {
        return cube_of_panorama(picture, is_srgb, workers);
    }
    throw Error("the image is " + size_of(picture) + ", which is not the shape of a cube map" +
                note("a panorama is 2:1, a cross is 4:3 or 3:4, and a strip is 6:1 or 1:6"));
}

template <typename Channel>
Picture<Channel> cut_grid(const Picture<Channel>& picture, std::optional<Grid> given) {
    const uint32_t side = std::min(picture.width, picture.height);
    if (!given && (picture.width % side != 0 || picture.height % side != 0)) {
        throw Error("the image is " + size_of(picture) + ", which is no row or column of squares" +
                    note("set 'grid' to its columns and rows"));
    }
    const Grid grid = given.value_or(Grid{picture.width / side, picture.height / side});
    if (picture.width % grid.columns != 0 || picture.height % grid.rows != 0) {
        throw Error("the image is " + size_of(picture) + ", which a grid of " + std::to_string(grid.columns) + " by " +
                    std::to_string(grid.rows) + " does not divide");
    }
    return cut(picture, grid, every_cell(grid));
}

} // namespace

Image cut_into_slices(Image image, Shape shape, std::optional<Grid> grid, bool is_srgb, Workers& workers) {
    if (shape == Shape::flat) {
        return image;
    }
    return std::visit(
        [&](const auto& picture) {
            return Image(shape == Shape::cube ? cut_cube(picture, is_srgb, workers) : cut_grid(picture, grid));
        },
        image);
}

void check_shape(const Image& image, Shape shape) {
    std::visit(
        [&](const auto& picture) {
            const std::string most = std::to_string(most_slices);
            if (picture.slices > most_slices) {
                throw Error("there are " + std::to_string(picture.slices) + " slices, but the limit is " + most);
            }
            if (shape == Shape::volume && std::max(picture.width, picture.height) > most_slices) {
                throw Error("the slices are " + size_of(picture) + ", but no side of a volume may be over " + most);
            }
            if (shape == Shape::cube && picture.width != picture.height) {
                throw Error("the faces are " + size_of(picture) + ", but those of a cube must be square");
            }
        },
        image);
}

} // namespace assetninja::texture
