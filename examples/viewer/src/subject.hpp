// What the viewer asks of the asset server: a model, a material for each of its slots, and the sky.
#pragma once

#include <assetninja/stock_loaders.hpp>

#include <map>

using assetninja::Locked;
namespace readers = assetninja::readers;

/// All that a picture needs, as it was in one frame. Its locks let another thread read it while the server reloads.
struct Snapshot {
    struct Shader {
        Locked<readers::ShaderAsset> code;
        Locked<readers::ShaderReflection> reflection;
    };

    struct Material {
        std::string type;
        readers::MaterialType values;
        std::vector<Shader> shaders;
        std::vector<Locked<readers::TextureAsset>> textures; ///< One for each of the values'. Empty for none.
    };

    struct Instance {
        Locked<readers::MeshAsset> mesh;
        readers::Matrix world;
    };

    std::vector<Instance> instances;
    std::map<std::string, Material> materials; ///< By source.
};

/// This material is drawn behind the model, on one triangle that its vertex shader makes.
inline const std::string sky_material = "materials/sky.material";

/// The material for the slot "gold" is "materials/gold.material".
std::string material_source(const readers::Mesh& mesh, const readers::Mesh::Primitive& primitive);

class Subject {
public:
    Subject(assetninja::AssetServer& server, std::string model) : server_(server), model_(std::move(model)) {}

    /// Asks for what it lacks. Nothing if a part has yet to arrive. The server has an event when it does.
    std::optional<Snapshot> snapshot();

private:
    /// Keeps the asset loaded from now on. Empty until it has arrived.
    template <class T>
    Locked<T> request(const assetninja::AssetName& name) {
        const auto handle = server_.load<T>(name);
        requested_[name.text()] = handle;
        return lock(handle);
    }

    template <class T>
    Locked<T> lock(const assetninja::Handle<T>& handle) {
        return server_.assets<T>().lock(handle);
    }

    std::optional<Snapshot::Material> snapshot_material(const std::string& source);

    assetninja::AssetServer& server_;
    std::string model_;
    std::map<std::string, assetninja::AnyHandle> requested_;
};
