// The statements of an OBJ file that hold numbers.
#pragma once

#include "builders/model/import/surface.hpp"
#include "builders/model/obj/statements.hpp"

#include <array>

namespace assetninja::model {

class ObjGeometry {
public:
    ObjGeometry(Statements& text, std::set<std::string>& losses) : text_(text), losses_(losses) {}

    /// Takes the current statement if it is of a vertex, a UV, a normal, a smoothing group or ZBrush's colours.
    void read_values();

    /// Takes the current statement, which is `f`, `l` or `p`, and appends its faces.
    void read_faces(std::vector<Face>& faces);

    /// Appends a face for each vertex.
    void add_point_cloud(std::vector<Face>& faces);

    Surface finish();

private:
    void read_vertex();
    void read_polypaint();
    void read_corner(std::string_view& values);
    uint32_t read_index(std::string_view& values, size_t count, const char* what);
    Stream make_colors();

    Statements& text_;
    std::set<std::string>& losses_;
    Surface surface_;
    CornerValues uvs_{.width = 2};
    CornerValues normals_;

    std::vector<std::array<float, 4>> colors_; ///< Up to the last vertex that has one. A channel that it lacks is NaN.
    size_t painted_ = 0;                       ///< How many vertices ZBrush's lines have given a colour.

    uint32_t smoothing_group_ = 0;
    std::vector<Face> polygons_;
    std::vector<uint32_t> polygon_groups_;
};

} // namespace assetninja::model
