// The stock products as assets: what the readers return, with the bytes that it views and handles to what it names.
//
// A handle is null if its product is in no mount, or is of another type, as a DDS texture is.
#pragma once

#include <assetninja/asset_server.hpp>
#include <assetninja/formats/model.hpp>
#include <assetninja/formats/shader.hpp>
#include <assetninja/formats/texture.hpp>
#include <assetninja/readers/atlas.hpp>
#include <assetninja/readers/gl_format.hpp>
#include <assetninja/readers/material.hpp>
#include <assetninja/readers/mesh.hpp>
#include <assetninja/readers/scene.hpp>
#include <assetninja/readers/shader.hpp>
#include <assetninja/readers/sound.hpp>
#include <assetninja/readers/texture.hpp>

namespace assetninja::readers {

/// It can be moved but not copied, since a copy would still view the original's bytes.
template <class Description>
class WithBytes : public Description {
public:
    WithBytes(Description description, std::vector<std::byte> bytes)
        : Description(std::move(description)), bytes_(std::move(bytes)) {}
    WithBytes(WithBytes&&) noexcept = default;
    WithBytes& operator=(WithBytes&&) noexcept = default;

private:
    std::vector<std::byte> bytes_;
};

using TextureAsset = WithBytes<Texture>;
using ShaderAsset = WithBytes<ShaderCode>;
using SoundAsset = WithBytes<Sound>;
using SkinAsset = WithBytes<Skin>;
using AnimationAsset = WithBytes<Animation>;

struct AtlasAsset : Atlas {
    std::vector<Handle<TextureAsset>> page_handles; ///< There is one for each of `pages`.
};

struct ModelMaterialAsset : WithBytes<ModelMaterial> {
    std::map<std::string, Handle<TextureAsset>, std::less<>> texture_handles; ///< With the keys of `textures`.
};

struct MeshAsset : WithBytes<Mesh> {
    std::vector<Handle<ModelMaterialAsset>> material_handles; ///< One for each of `materials`.
    std::vector<Handle<MeshAsset>> lod_handles;               ///< One for each of `lods`.
};

/// The keys are SubIds. Each that a node has is there.
struct SceneAsset : WithBytes<Scene> {
    std::map<std::uint32_t, Handle<MeshAsset>> mesh_handles;
    std::map<std::uint32_t, Handle<SkinAsset>> skin_handles;
    std::vector<Handle<AnimationAsset>> animation_handles;
};

/// A material type, with its defaults or with a material's values.
struct MaterialTypeAsset : MaterialType {
    Handle<MaterialLayout> layout_handle;
    std::vector<Handle<ShaderAsset>> shader_handles;   ///< One for each of `shaders`.
    std::vector<std::string> reflection_labels;        ///< Likewise. Load a reflection by its shader's source and this.
    std::vector<Handle<TextureAsset>> texture_handles; ///< One for each of `textures`, chosen by its usage.
};

struct MaterialAsset : Material {
    Handle<MaterialTypeAsset> type_handle;
    std::vector<Handle<TextureAsset>> texture_handles; ///< One for each of `textures`, chosen by its usage.
};

/// `type` with the material's values and textures in place of its defaults.
Read<MaterialTypeAsset> resolve(MaterialTypeAsset type, const MaterialAsset& material);

namespace loaders {

std::optional<TextureAsset> texture(LoadContext& context);
std::optional<AtlasAsset> atlas(LoadContext& context);
std::optional<ShaderAsset> shader(LoadContext& context);
std::optional<ShaderReflection> shader_reflection(LoadContext& context);
std::optional<MaterialAsset> material(LoadContext& context);
std::optional<MaterialTypeAsset> material_type(LoadContext& context);
std::optional<MaterialLayout> material_layout(LoadContext& context);
std::optional<SceneAsset> model_scene(LoadContext& context);
std::optional<MeshAsset> model_mesh(LoadContext& context);
std::optional<ModelMaterialAsset> model_material(LoadContext& context);
std::optional<SkinAsset> model_skin(LoadContext& context);
std::optional<AnimationAsset> model_animation(LoadContext& context);
std::optional<SoundAsset> sound(LoadContext& context);

} // namespace loaders

/// Registers all of `loaders` but `sound`. It is in the header because the stores must be compiled with the game's
/// ASSETNINJA_TRACK_LOCKS, and a template so that only its caller pays for that.
template <std::same_as<AssetServer> Server>
void add_stock_loaders(Server& server) {
    server.template add_loader<TextureAsset>(formats::texture_product_type, loaders::texture);
    server.template add_loader<AtlasAsset>(Atlas::product_type, loaders::atlas);
    server.template add_loader<ShaderAsset>(formats::shader_code.type, loaders::shader);
    server.template add_loader<ShaderReflection>(formats::shader_reflection.type, loaders::shader_reflection);
    server.template add_loader<MaterialAsset>(Material::product_type, loaders::material);
    server.template add_loader<MaterialTypeAsset>(MaterialType::product_type, loaders::material_type);
    server.template add_loader<MaterialLayout>(MaterialLayout::product_type, loaders::material_layout);
    server.template add_loader<SceneAsset>(formats::model_scene_type, loaders::model_scene);
    server.template add_loader<MeshAsset>(formats::model_mesh_type, loaders::model_mesh);
    server.template add_loader<ModelMaterialAsset>(formats::model_material_type, loaders::model_material);
    server.template add_loader<SkinAsset>(formats::model_skin_type, loaders::model_skin);
    server.template add_loader<AnimationAsset>(formats::model_animation_type, loaders::model_animation);
}

/// Registers `loaders::sound` for each type of sound. This is a call of its own because many games load their sounds
/// straight into an audio library, with loaders of their own.
template <std::same_as<AssetServer> Server>
void add_sound_loaders(Server& server) {
    for (const std::string_view type : {formats::pcm_product_type, formats::vorbis_product_type,
                                        formats::opus_product_type, formats::mp3_product_type}) {
        server.template add_loader<SoundAsset>(type, loaders::sound);
    }
}

} // namespace assetninja::readers
