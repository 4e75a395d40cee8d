#pragma once

#include "builders/model/vectors.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace assetninja::model {

/// The work on a face can grow with the square of its corners.
constexpr size_t most_face_corners = 100'000;

/// The direction that a polygon faces, with twice its area as the length.
glm::dvec3 area_vector(std::span<const Vector> polygon);

/// Where a convex quad is cut, which shows if it is not flat. Blender goes by the first corner, and Maya by length.
enum class QuadCut { from_first_corner, shorter_diagonal };

/// Appends the corners of `polygon.size() - 2` triangles, as places in `polygon`. The polygon may be concave, and may
/// have holes that a doubled edge joins to its rim. If it does not cross itself, the triangles cover it exactly.
void triangulate(std::span<const Vector> polygon, QuadCut cut, std::vector<uint32_t>& triangles);

} // namespace assetninja::model
