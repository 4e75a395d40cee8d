// OBJ and FBX, through Assimp.
#pragma once

#include "builders/model/mtl.hpp"

#include <assimp/scene.h>

namespace assetninja::model {

Document import_model(sdk::Request& request, const Options& options);

std::vector<TextureMap> list_fbx_maps(const aiMaterial& from, const std::string& source);

/// Replaces the materials that Assimp's exporter wrote: it drops most kinds of texture, and makes everything metal.
/// `maps` are those of the MTL files.
void import_materials(Document& document, const aiScene& scene, const std::string& source, const TextureMaps& maps);

/// Where only some faces of a mesh have normals, Assimp gives the others zeros. They become flat.
void fill_in_normals(const aiScene& scene);

/// Replaces the exporter's one skin for all meshes, which is wrong for each that was bound in another place than the
/// first.
void import_skins(Document& document, const aiScene& scene);

} // namespace assetninja::model
