#pragma once

#include "builders/model/primitive.hpp"

namespace assetninja::model {

/// Gives triangles a TANGENT along the attribute `uv_set`, and flat normals if they have none. As in MikkTSpace, it is
/// the mean of the faces around a vertex, weighted by their angles, and a vertex splits where the texture is mirrored.
void add_tangents(Primitive& primitive, const std::string& uv_set);

} // namespace assetninja::model
