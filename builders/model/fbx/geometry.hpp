// The points, faces and layers of an FBX geometry.
#pragma once

#include "builders/model/fbx/objects.hpp"
#include "builders/model/import/surface.hpp"

#include <glm/mat4x4.hpp>

#include <set>

namespace assetninja::model::fbx {

struct Topology {
    std::vector<uint32_t> corners;
    std::vector<Face> faces;
    std::vector<int32_t> materials; ///< For each face, the place of its material among those of the node.
};

/// Takes a mesh or a line.
Topology read_topology(const Object& geometry);

/// In the order of glTF's numbers for them.
std::vector<std::string> list_uv_sets(const Object& geometry);

/// Returns the surface with `placement` applied to it. `what` names the mesh in messages.
Surface read_surface(const Object& geometry, const Topology& topology, const glm::dmat4& placement,
                     const std::string& what, std::set<std::string>& losses);

/// The matrix that takes normals along with `placement`, up to their length.
glm::dmat3 normal_matrix(const glm::dmat4& placement);

} // namespace assetninja::model::fbx
