#pragma once

#include "builders/model/fbx/objects.hpp"
#include "builders/model/import/assembly.hpp"

namespace assetninja::model::fbx {

/// Adds the camera or the light of the FBX node `object` to the document, and a reference to it to `node`.
void add_camera_or_light(const File& file, const Object& object, Json& node, Assembly& assembly);

} // namespace assetninja::model::fbx
