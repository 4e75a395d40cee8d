// OBJ and FBX, through Assimp.
#pragma once

#include "builders/model/document.hpp"

#include <assimp/scene.h>

namespace assetninja::model {

Document import_model(sdk::Request& request, const Options& options);

/// Replaces the materials that Assimp's exporter wrote: it drops most kinds of texture, and makes everything metal.
void import_materials(Document& document, const aiScene& scene);

/// Replaces the exporter's one skin for all meshes, which is wrong for each that was bound in another place than the
/// first.
void import_skins(Document& document, const aiScene& scene);

} // namespace assetninja::model
