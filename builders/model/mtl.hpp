// The textures of MTL files, whose options Assimp drops or takes for a part of the file's name.
#pragma once

#include "builders/model/document.hpp"

namespace assetninja::model {

/// A texture of an OBJ or FBX material.
struct TextureMap {
    std::string key; ///< Of its slot, such as "normalTexture". Empty if there is none for it.
    std::string file;
    std::string library;       ///< The source path of the MTL file that names it.
    Json use = Json::object(); ///< The slot's members, but for the index.
    bool is_clamped = false;
    std::vector<std::string> losses;
};

/// By the material's name.
using TextureMaps = std::map<std::string, std::vector<TextureMap>>;

/// Moves the textures of the MTL file at `path` to `maps`, and returns the other statements, for Assimp.
std::string prepare_mtl(std::string_view statements, const std::string& path, TextureMaps& maps);

} // namespace assetninja::model
