#pragma once

#include "builders/model/fbx/hierarchy.hpp"
#include "builders/model/fbx/shapes.hpp"
#include "builders/model/import/assembly.hpp"

namespace assetninja::model::fbx {

/// The blend shapes of each node whose mesh has any, by the node's number.
using ShapesByNode = std::map<size_t, std::vector<ShapeChannel>>;

/// Bakes a clip into keys that start at time 0, and adds it to the document unless it moves nothing.
void add_animation(const Clip& clip, const Hierarchy& hierarchy, const ShapesByNode& shapes, Assembly& assembly);

} // namespace assetninja::model::fbx
