// The model builder's products: GLB files, each of which is valid glTF 2.0 on its own.
//
// glTF cannot refer to an object in another file. So where the source did, the product has the object
// "extensions": {"ASSETNINJA_links": {...}}, whose SubIds are of the same source unless it names another:
//
//   a node of the scene                "mesh", "skin": SubIds. "weights": those of its morph targets
//   a LOD group from FBX               "lod_distances" in metres, or "lod_screen_sizes" as shares of the screen: where
//                                      each of its children gives way to the next
//   a node of a skin or an animation   "scene_node": its index in the scene
//   a material of a mesh               "sub_id"
//   a mesh                             "lods": SubIds, from the finest
//   an image of a material             "source", "sub_id"
//   a material from OBJ or FBX         textures that glTF has no place for, such as "heightTexture"
#pragma once

#include <cstdint>
#include <string_view>

namespace assetninja::formats {

inline constexpr std::string_view model_links_extension = "ASSETNINJA_links";
inline constexpr std::string_view meshopt_extension = "EXT_meshopt_compression"; ///< See meshopt.hpp.
inline constexpr uint32_t model_scene_sub_id = 0;

inline constexpr std::string_view model_scene_type = "model_scene";
inline constexpr std::string_view model_mesh_type = "model_mesh";
inline constexpr std::string_view model_material_type = "model_material";
inline constexpr std::string_view model_skin_type = "model_skin";
inline constexpr std::string_view model_animation_type = "model_animation";

/// The start of a GLB file, little-endian. A chunk of JSON follows, and then one of binary data if there is any.
struct GlbHeader {
    uint32_t magic = 0x46546C67; ///< "glTF"
    uint32_t version = 2;
    uint32_t size = 0;
};

struct GlbChunk {
    static constexpr uint32_t json = 0x4E4F534A;
    static constexpr uint32_t binary = 0x004E4942;

    uint32_t size = 0; ///< Of the bytes that follow.
    uint32_t type = 0;
};

} // namespace assetninja::formats
