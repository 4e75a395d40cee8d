#include "builders/model/import.hpp"

namespace assetninja::model {
namespace {

struct Kind {
    aiTextureType type;
    const char* key;
};

// Of those with one key, the first that a material has wins.
constexpr std::array<Kind, 18> kinds{{
    {aiTextureType_BASE_COLOR, "baseColorTexture"},
    {aiTextureType_DIFFUSE, "baseColorTexture"},
    {aiTextureType_NORMALS, "normalTexture"},
    {aiTextureType_NORMAL_CAMERA, "normalTexture"},
    {aiTextureType_EMISSION_COLOR, "emissiveTexture"},
    {aiTextureType_EMISSIVE, "emissiveTexture"},
    {aiTextureType_AMBIENT_OCCLUSION, "occlusionTexture"},
    {aiTextureType_LIGHTMAP, "occlusionTexture"},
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

} // namespace

std::vector<TextureMap> list_fbx_maps(const aiMaterial& from, const std::string& source) {
    std::vector<TextureMap> maps;
    for (const Kind& kind : kinds) {
        aiString path;
        unsigned uv_set = 0;
        if (from.GetTexture(kind.type, 0, &path, nullptr, &uv_set) != AI_SUCCESS || path.length == 0) {
            continue;
        }
        TextureMap& map = maps.emplace_back();
        map.key = kind.key;
        map.file = path.C_Str();
        map.library = source;
        map.use["texCoord"] = uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0;
        aiUVTransform transform;
        from.Get(AI_MATKEY_UVTRANSFORM(kind.type, 0), transform);
        if (transform.mScaling != aiVector2D(1, 1) || transform.mTranslation != aiVector2D() ||
            transform.mRotation != 0) {
            map.losses.emplace_back("the transform");
        }
        if (from.GetTextureCount(kind.type) > 1) {
            map.losses.emplace_back("the further layers");
        }
    }
    return maps;
}

} // namespace assetninja::model
