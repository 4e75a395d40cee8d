#pragma once

#include "builders/model/fbx/hierarchy.hpp"
#include "builders/model/import/assembly.hpp"

namespace assetninja::model::fbx {

/// Gives the document a node for each of the hierarchy's, with the same number, and with all that it has but its mesh.
void add_nodes(const File& file, const Hierarchy& hierarchy, Assembly& assembly);

/// Copies the properties that the artist has added to `object` into the `extras` of `json`.
void add_extras(const Object& object, Json& json);

} // namespace assetninja::model::fbx
