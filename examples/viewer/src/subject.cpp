#include "subject.hpp"

#include <stdexcept>

std::string material_source(const readers::Mesh& mesh, const readers::Mesh::Primitive& primitive) {
    return "materials/" + (primitive.material ? mesh.materials[*primitive.material].name : "default") + ".material";
}

std::optional<Snapshot> Subject::snapshot() {
    const auto scene = request<readers::SceneAsset>({model_, assetninja::formats::model_scene_sub_id});
    if (!scene) {
        return std::nullopt;
    }
    Snapshot snapshot;
    snapshot.materials.try_emplace(sky_material);
    for (const readers::PlacedMesh& placed : readers::place_meshes(*scene)) {
        const auto mesh = lock(scene->mesh_handles.at(placed.mesh));
        if (!mesh) {
            return std::nullopt;
        }
        snapshot.instances.push_back({mesh, readers::multiply(placed.world, mesh->dequantize)});
        for (const readers::Mesh::Primitive& primitive : mesh->primitives) {
            snapshot.materials.try_emplace(material_source(*mesh, primitive));
        }
    }

    bool is_whole = true; // and on, so that all the materials load at once
    for (auto& [source, material] : snapshot.materials) {
        const std::optional<Snapshot::Material> found = snapshot_material(source);
        material = found.value_or(Snapshot::Material());
        is_whole = is_whole && found;
    }
    return is_whole ? std::optional(snapshot) : std::nullopt;
}

std::optional<Snapshot::Material> Subject::snapshot_material(const std::string& source) {
    const auto material = request<readers::MaterialAsset>({source, readers::Material::sub_id});
    const readers::MaterialTypeAsset* type = material ? server_.get(material->type_handle) : nullptr;
    if (type == nullptr) {
        return std::nullopt;
    }
    const auto resolved = readers::resolve(*type, *material);
    if (!resolved) {
        throw std::runtime_error(source + ": " + resolved.error().message);
    }

    Snapshot::Material snapshot{.type = material->type, .values = static_cast<const readers::MaterialType&>(*resolved)};
    bool is_whole = true;
    for (size_t i = 0; i < resolved->shaders.size(); ++i) {
        const assetninja::AssetName reflection(resolved->shaders[i].source, resolved->reflection_labels[i]);
        snapshot.shaders.push_back({lock(resolved->shader_handles[i]), request<readers::ShaderReflection>(reflection)});
        is_whole = is_whole && snapshot.shaders.back().code && snapshot.shaders.back().reflection;
    }
    for (const auto& handle : resolved->texture_handles) {
        snapshot.textures.push_back(lock(handle));
        is_whole = is_whole && (!handle || snapshot.textures.back());
    }
    return is_whole ? std::optional(snapshot) : std::nullopt;
}
