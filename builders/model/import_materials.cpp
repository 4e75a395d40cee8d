#include "builders/art/usage.hpp"
#include "builders/model/extensions.hpp"
#include "builders/model/import.hpp"

namespace assetninja::model {
namespace {

struct Kind {
    aiTextureType type;
    const char* key;
    bool is_in_gltf = false;
};

// Of those with one key, the first that a material has wins.
constexpr std::array<Kind, 18> kinds{{
    {aiTextureType_BASE_COLOR, "baseColorTexture", true},
    {aiTextureType_DIFFUSE, "baseColorTexture", true},
    {aiTextureType_NORMALS, "normalTexture", true},
    {aiTextureType_NORMAL_CAMERA, "normalTexture", true},
    {aiTextureType_EMISSION_COLOR, "emissiveTexture", true},
    {aiTextureType_EMISSIVE, "emissiveTexture", true},
    {aiTextureType_AMBIENT_OCCLUSION, "occlusionTexture", true},
    {aiTextureType_LIGHTMAP, "occlusionTexture", true},
    {aiTextureType_AMBIENT, "ambientColorTexture"},
    {aiTextureType_DIFFUSE_ROUGHNESS, "roughnessTexture"},
    {aiTextureType_DISPLACEMENT, "displacementTexture"},
    {aiTextureType_HEIGHT, "heightTexture"},
    {aiTextureType_METALNESS, "metallicTexture"},
    {aiTextureType_OPACITY, "opacityTexture"},
    {aiTextureType_REFLECTION, "reflectionTexture"},
    {aiTextureType_SHEEN, "sheenColorTexture"},
    {aiTextureType_SHININESS, "shininessTexture"},
    {aiTextureType_SPECULAR, "specularColorTexture"},
}};

class Importer {
public:
    Importer(Document& document, const aiScene& scene) : document_(document), scene_(scene) {}

    Json convert(const aiMaterial& from) {
        const auto get = [&](auto value, const char* key, unsigned type, unsigned index) {
            from.Get(key, type, index, value);
            return value;
        };
        const auto unit = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
        Json material{{"name", from.GetName().C_Str()}};
        add_textures(from, material);

        // In both formats a texture takes the place of its colour.
        Json& pbr = material["pbrMetallicRoughness"];
        const aiColor3D white(1, 1, 1);
        const aiColor3D base = pbr.contains("baseColorTexture") ? white : get(white, AI_MATKEY_COLOR_DIFFUSE);
        const aiColor3D glow =
            material.contains("emissiveTexture") ? white : get(aiColor3D(), AI_MATKEY_COLOR_EMISSIVE);
        const float opacity = unit(get(1.0F, AI_MATKEY_OPACITY));
        const float from_shininess = std::pow(2 / (std::max(get(0.0F, AI_MATKEY_SHININESS), 0.0F) + 2), 0.25F);
        pbr["baseColorFactor"] = std::array{unit(base.r), unit(base.g), unit(base.b), opacity};
        pbr["metallicFactor"] = unit(get(0.0F, AI_MATKEY_METALLIC_FACTOR));
        pbr["roughnessFactor"] = unit(get(from_shininess, AI_MATKEY_ROUGHNESS_FACTOR));
        material["emissiveFactor"] = std::array{unit(glow.r), unit(glow.g), unit(glow.b)};
        if (opacity < 1 || from.GetTextureCount(aiTextureType_OPACITY) > 0) {
            material["alphaMode"] = "BLEND";
        }
        return material;
    }

private:
    void add_textures(const aiMaterial& from, Json& material) {
        const std::string name = from.GetName().C_Str();
        for (Kind kind : kinds) {
            aiString path;
            unsigned uv_set = 0;
            if (from.GetTexture(kind.type, 0, &path, nullptr, &uv_set) != AI_SUCCESS || path.length == 0) {
                continue;
            }
            // OBJ has no standard key for a normal map, so exporters call it a bump map.
            const std::string file = path.C_Str();
            if (kind.type == aiTextureType_HEIGHT &&
                art::usage_by_name(file.substr(0, file.rfind('.'))) == formats::TextureUsage::normal) {
                kind = {kind.type, "normalTexture", true};
            }
            Json& owner = !kind.is_in_gltf                                   ? links_of(material)
                          : std::string_view(kind.key) == "baseColorTexture" ? material["pbrMetallicRoughness"]
                                                                             : material;
            if (!owner.contains(kind.key)) {
                owner[kind.key] = {{"index", add_texture(file)},
                                   {"texCoord", uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0}};
            }
            aiUVTransform transform;
            from.Get(AI_MATKEY_UVTRANSFORM(kind.type, 0), transform);
            if (transform.mScaling != aiVector2D(1, 1) || transform.mTranslation != aiVector2D() ||
                transform.mRotation != 0) {
                document_.losses.insert("the transforms of the textures of '" + name + "'");
            }
            if (from.GetTextureCount(kind.type) > 1) {
                document_.losses.insert("the further layers of the textures of '" + name + "'");
            }
        }
    }

    size_t add_texture(const std::string& file) {
        const auto [known, is_new] = textures_.try_emplace(file, textures_.size());
        if (is_new) {
            Json image;
            if (const aiTexture* embedded = scene_.GetEmbeddedTexture(file.c_str());
                embedded != nullptr && embedded->mHeight == 0) {
                image["bufferView"] =
                    document_.add_view({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
                image["mimeType"] = std::string("image/") + embedded->achFormatHint;
            } else {
                image["uri"] = file;
            }
            document_.json["images"].push_back(std::move(image));
            document_.json["textures"].push_back({{"source", known->second}});
        }
        return known->second;
    }

    Document& document_;
    const aiScene& scene_;
    std::map<std::string, size_t> textures_;
};

} // namespace

void import_materials(Document& document, const aiScene& scene) {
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
                Json material = importer.convert(*scene.mMaterials[known->first]);
                document.json["materials"].push_back(std::move(material));
            }
            primitive["material"] = known->second;
        }
    }
}

} // namespace assetninja::model
