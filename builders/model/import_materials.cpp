#include "builders/art/usage.hpp"
#include "builders/model/extensions.hpp"
#include "builders/model/import.hpp"

#include <assimp/commonMetaData.h>

namespace assetninja::model {
namespace {

bool is_from_blender(const aiScene& scene) {
    aiString generator;
    return scene.mMetaData != nullptr && scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator) &&
           std::string_view(generator.C_Str()).starts_with("Blender");
}

/// Assimp's own search ignores folders. And it takes "*1" for an index, though its exporter means the image "1.png".
const aiTexture* find_embedded(const aiScene& scene, const std::string& file) {
    const std::span textures(scene.mTextures, scene.mNumTextures);
    const auto found = std::ranges::find_if(textures, [&](const aiTexture* texture) {
        const std::string name = texture->mFilename.C_Str();
        return name == file || "*" + name.substr(0, name.rfind('.')) == file;
    });
    return found != textures.end() ? *found : scene.GetEmbeddedTexture(file.c_str());
}

Json& owner_of(const std::string& key, Json& material) {
    if (key == "baseColorTexture") {
        return material["pbrMetallicRoughness"];
    }
    const bool is_in_gltf = key == "normalTexture" || key == "emissiveTexture" || key == "occlusionTexture";
    return is_in_gltf ? material : links_of(material);
}

class Importer {
public:
    Importer(Document& document, const aiScene& scene) : document_(document), scene_(scene) {}

    Json convert(const aiMaterial& from, const std::vector<TextureMap>& maps) {
        const auto get = [&](auto value, const char* key, unsigned type, unsigned index) {
            from.Get(key, type, index, value);
            return value;
        };
        const auto unit = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
        const std::string name = from.GetName().C_Str();
        Json material{{"name", name}};
        std::map<std::string, std::string> files; // by their slots
        for (const TextureMap& map : maps) {
            const std::string key = choose_slot(map);
            const std::string what = "the texture '" + map.file + "' of '" + name + "'";
            if (!key.empty() && files.try_emplace(key, map.file).second) {
                Json use = map.use;
                use["index"] = add_texture(map);
                owner_of(key, material)[key] = std::move(use);
            } else if (key.empty() || files[key] != map.file) {
                document_.losses.insert(what + ", for which there is no slot");
            }
            for (std::string loss : map.losses) {
                document_.losses.insert(loss.append(" of ").append(what));
            }
        }

        // In both formats a texture takes the place of its colour or number.
        const aiColor3D white(1, 1, 1);
        const aiColor3D base = files.contains("baseColorTexture") ? white : get(white, AI_MATKEY_COLOR_DIFFUSE);
        const float opacity = unit(get(1.0F, AI_MATKEY_OPACITY));
        const float from_shininess = std::pow(2 / (std::max(get(0.0F, AI_MATKEY_SHININESS), 0.0F) + 2), 0.25F);
        // FBX has no metalness. Blender writes it as the reflection, which other programs set to 1 for any material.
        const float from_reflection = is_from_blender(scene_) ? get(0.0F, AI_MATKEY_REFLECTIVITY) : 0;
        Json& pbr = material["pbrMetallicRoughness"];
        pbr["baseColorFactor"] = std::array{unit(base.r), unit(base.g), unit(base.b), opacity};
        pbr["metallicFactor"] =
            files.contains("metallicTexture") ? 1 : unit(get(from_reflection, AI_MATKEY_METALLIC_FACTOR));
        pbr["roughnessFactor"] =
            files.contains("roughnessTexture") ? 1 : unit(get(from_shininess, AI_MATKEY_ROUGHNESS_FACTOR));
        if (std::max({base.r, base.g, base.b}) > 1) {
            document_.losses.insert("the part of the colour of '" + name + "' that is above 1");
        }
        if (opacity < 1 || files.contains("opacityTexture")) {
            material["alphaMode"] = "BLEND";
        }

        aiColor3D glow = get(aiColor3D(), AI_MATKEY_COLOR_EMISSIVE);
        const float strength = std::max({glow.r, glow.g, glow.b, 1.0F});
        glow = files.contains("emissiveTexture") ? white * strength : glow;
        material["emissiveFactor"] =
            std::array{unit(glow.r / strength), unit(glow.g / strength), unit(glow.b / strength)};
        if (strength > 1) {
            material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = strength;
        }
        return material;
    }

private:
    /// OBJ has no standard key for a normal map, so exporters call it a bump map.
    std::string choose_slot(const TextureMap& map) {
        if (map.key != "heightTexture") {
            return map.key;
        }
        const std::string name = map.file.substr(map.file.find_last_of("/\\") + 1);
        const auto usage = art::usage_by_name(name.substr(0, name.rfind('.')));
        if (!usage) {
            document_.guesses.insert("the bump map '" + map.file + "' is taken for a height map" +
                                     note("end its name in '_normal' or '_height' to say which it is"));
        }
        return usage == formats::TextureUsage::normal ? "normalTexture" : map.key;
    }

    size_t add_texture(const TextureMap& map) {
        const std::string& file = map.file;
        const auto [known, is_new] = textures_.try_emplace({map.library, file, map.is_clamped}, textures_.size());
        if (is_new) {
            Json image;
            if (const aiTexture* embedded = find_embedded(scene_, file);
                embedded != nullptr && embedded->mHeight == 0) {
                image["bufferView"] =
                    document_.add_view({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
                image["mimeType"] = std::string("image/") + embedded->achFormatHint;
            } else {
                image["uri"] = file;
                image["library"] = map.library;
            }
            document_.json["images"].push_back(std::move(image));
            document_.json["textures"].push_back({{"source", known->second}});
            if (map.is_clamped) {
                constexpr int clamp_to_edge = 33071;
                document_.json["textures"].back()["sampler"] = document_.list("samplers").size();
                document_.json["samplers"].push_back({{"wrapS", clamp_to_edge}, {"wrapT", clamp_to_edge}});
            }
        }
        return known->second;
    }

    Document& document_;
    const aiScene& scene_;
    std::map<std::tuple<std::string, std::string, bool>, size_t> textures_;
};

} // namespace

void import_materials(Document& document, const aiScene& scene, const std::string& source, const TextureMaps& maps) {
    for (const char* list : {"materials", "textures", "images", "samplers"}) {
        document.json[list] = Json::array();
    }
    // Only those in use, since Assimp always adds a default and a .mtl file may serve many models.
    Importer importer(document, scene);
    std::map<size_t, size_t> numbers;
    for (Json& mesh : document.json["meshes"]) {
        for (Json& primitive : mesh.at("primitives")) {
            const auto [known, is_new] = numbers.try_emplace(primitive.at("material").get<size_t>(), numbers.size());
            if (is_new) {
                const aiMaterial& from = *scene.mMaterials[known->first];
                const auto own = maps.find(from.GetName().C_Str());
                Json material = importer.convert(from, own != maps.end() ? own->second : list_fbx_maps(from, source));
                document.json["materials"].push_back(std::move(material));
            }
            primitive["material"] = known->second;
        }
    }
}

} // namespace assetninja::model
