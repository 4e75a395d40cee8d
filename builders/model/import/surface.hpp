// Geometry as OBJ and FBX files have it: polygons whose corners share points, but have normals and UVs of their own.
#pragma once

#include "builders/model/import/triangulate.hpp"
#include "builders/model/primitive.hpp"

namespace assetninja::model {

constexpr uint32_t no_index = ~0U;

/// Of the points or the corners of one surface, and of the numbers in one array of an FBX file.
constexpr size_t most_surface_items = size_t{1} << 28;

/// A run of corners. One corner is a point, and two are a line.
struct Face {
    uint32_t first = 0;
    uint32_t size = 0;
};

/// An attribute that can differ between the corners at one point.
struct CornerValues {
    size_t width = 3;
    std::vector<float> values;
    std::vector<uint32_t> indices; ///< For each corner, its element of `values`, or `no_index`.

    Vector vector(uint32_t index) const;
    uint32_t add(const Vector& vector);
};

struct Surface {
    std::vector<Vector> points;
    std::vector<uint32_t> corners; ///< The point of each.
    std::map<std::string, CornerValues> by_corner;
    Attributes by_point;             ///< Further attributes, such as joints.
    std::vector<Attributes> targets; ///< They have an element for each point too.
    QuadCut quad_cut = QuadCut::from_first_corner;

    void copy_polygon(const Face& face, std::vector<Vector>& polygon) const;
};

/// Makes each normal of unit length, and gives one to each corner of a polygon that has none. Such corners share a
/// normal where their faces meet and have the same number in `smoothing_groups`. Group 0, and an empty list, are flat.
void complete_normals(Surface& surface, std::span<const Face> faces, std::span<const uint32_t> smoothing_groups);

/// Turns faces into indexed vertices. It keeps its tables, since an OBJ file has many meshes on one list of points.
class PrimitiveMaker {
public:
    explicit PrimitiveMaker(const Surface& surface)
        : surface_(surface), newest_vertex_(surface.points.size(), no_index) {}

    /// Returns one each for the triangles, the lines and the points that there are.
    std::vector<Primitive> make(std::span<const Face> faces);

private:
    Primitive weld(Mode mode, std::vector<uint32_t> corners);

    const Surface& surface_;
    std::vector<uint32_t> newest_vertex_; ///< For each point.
};

/// Takes a channel of a colour from sRGB to the linear light of glTF's vertex colours.
float to_linear(float channel);

} // namespace assetninja::model
