// A game that relies on the manual of 0.1.0, and on nothing else. Usage: game [<folder or pack>]

#include <assetninja/loader/catalog_reader.hpp>
#include <assetninja/stock_loaders.hpp>
#include <game_assets/folder.hpp>
#include <game_assets/ids.hpp>

#include <cmath>
#include <cstdio>
#include <cstring>

using namespace assetninja;
using namespace assetninja::readers;

#define EXPECT(condition) expect(static_cast<bool>(condition), #condition, __LINE__)

namespace {

void expect(bool holds, const char* condition, int line) {
    if (!holds) {
        std::printf("main.cpp:%d: this does not hold: %s\n", line, condition);
        std::exit(1);
    }
}

bool is_near(double value, double expected) {
    return std::abs(value - expected) < 0.001;
}

template <class T>
const T& loaded(AssetServer& server, const Handle<T>& handle) {
    server.finish();
    if (server.state(handle) != LoadState::Loaded) {
        std::printf("an asset has not loaded: %s\n", server.error(handle).c_str());
        std::exit(1);
    }
    return *server.get(handle);
}

template <class Number>
Number number_at(const void* bytes, std::size_t offset) {
    Number number;
    std::memcpy(&number, static_cast<const char*>(bytes) + offset, sizeof number);
    return number;
}

void check_text(AssetServer& server) {
    EXPECT(loaded(server, server.load<std::string>("text/frame.txt")) == "##");
    EXPECT(loaded(server, server.load<std::string>(game_assets::id<"text/frame.txt">)) == "##");
    EXPECT(loaded(server, server.load<std::string>({"text/inn.sign", 0})) == "##Inn##");
    EXPECT(loaded(server, server.load<std::string>("text/call.loud")) == "HELLO!");

    // A saved game holds this key, which is the XXH3-128 of the source's id.
    EXPECT(server.find(ProductKey{{0xb043c02a3c712377, 0x786f80a22afe3a00}, 0}).value().path == "text/frame.txt");
}

void check_sounds(AssetServer& server) {
    const std::string bell = loaded(server, server.load<std::string>("sounds/bell.wav.ogg"));
    EXPECT(bell.starts_with("OggS") && bell.find("vorbis") != std::string::npos);

    const std::string step = loaded(server, server.load<std::string>("sounds/step.wav.wav"));
    const std::size_t format = step.find("fmt ");
    EXPECT(step.starts_with("RIFF") && format != std::string::npos);
    EXPECT(number_at<std::uint16_t>(step.data(), format + 10) == 1);
    EXPECT(number_at<std::uint32_t>(step.data(), format + 12) == 8000);
}

void check_flag(const Texture& flag) {
    EXPECT(flag.vk_format == 43); // VK_FORMAT_R8G8B8A8_SRGB
    EXPECT(flag.levels.size() == 4 && flag.levels[0].width == 8 && flag.levels[3].width == 1);
    std::vector<std::byte> texels(flag.levels[0].size);
    unpack_level(flag, 0, texels).value();
    EXPECT(texels.size() == 256 && texels[0] == std::byte{200} && texels[252] == std::byte{250});
}

void check_material(AssetServer& server) {
    const Handle<MaterialAsset> wet = server.load<MaterialAsset>("materials/wet.material.bin");
    const MaterialAsset& material = loaded(server, wet);
    MaterialTypeAsset ready = resolve(*server.get(material.type_handle), material).value();
    const MaterialLayout& layout = *server.get(ready.layout_handle);
    EXPECT(ready.set == 1 && ready.binding == 0);
    EXPECT(number_at<float>(find_constant(ready, layout, "roughness").data(), 0) == 0.25F);
    EXPECT(number_at<float>(find_constant(ready, layout, "tint").data(), 4) == 0.5F);
    EXPECT(ready.textures.size() == 1 && ready.textures[0].binding == 1);
    check_flag(loaded(server, ready.texture_handles.at(0)));

    EXPECT(ready.shaders.size() == 2 && ready.reflection_labels.at(1) == "fog/reflection");
    EXPECT(loaded(server, ready.shader_handles.at(1)).words[0] == 0x07230203);
    const auto fog = server.load<ShaderReflection>(ready.shaders[1].source, ready.reflection_labels[1]);
    const ShaderReflection& reflection = loaded(server, fog);
    EXPECT(reflection.stage == "fragment" && reflection.resources.size() == 2);
    EXPECT(reflection.resources[0].members.at(1).offset == 16 && reflection.resources[1].name == "albedo");
}

/// Checks the number of triangles and the far corner of a model's one mesh, and returns its material.
Handle<ModelMaterialAsset> check_model(AssetServer& server, const std::string& source, std::uint32_t triangles,
                                       double most_x, double most_y) {
    const Handle<SceneAsset> handle = server.load<SceneAsset>(source + ".scene.glb");
    const SceneAsset& scene = loaded(server, handle);
    const std::vector<PlacedMesh> placed = place_meshes(scene);
    EXPECT(placed.size() == 1);
    const MeshAsset& mesh = *server.get(scene.mesh_handles.at(placed[0].mesh));
    EXPECT(mesh.primitives.size() == 1 && mesh.primitives[0].indices.count == 3 * triangles);

    const Matrix matrix = multiply(placed[0].world, mesh.dequantize);
    const Accessor& positions = mesh.primitives[0].attributes.at("POSITION");
    double most[2] = {};
    for (std::uint32_t vertex = 0; vertex < positions.count; ++vertex) {
        for (std::uint32_t axis = 0; axis < 2; ++axis) {
            double value = matrix[12 + axis];
            for (std::uint32_t i = 0; i < 3; ++i) {
                value += matrix[4 * i + axis] * positions.value(vertex, i);
            }
            most[axis] = std::max(most[axis], value);
        }
    }
    EXPECT(is_near(most[0], most_x) && is_near(most[1], most_y));
    return server.load<ModelMaterialAsset>({source, mesh.materials.at(mesh.primitives[0].material.value()).sub_id});
}

void check_models(AssetServer& server) {
    const auto cloth = check_model(server, "models/sail.gltf", 1, 5, 2);
    EXPECT(loaded(server, cloth).name == "Cloth" && loaded(server, cloth).base_color[2] == 0.75F);
    EXPECT(server.find({"models/sail.gltf", "mesh/Sail"}).value().type == "model_mesh");

    const auto stone = check_model(server, "models/tile.obj", 2, 2, 3);
    EXPECT(server.find({"models/tile.obj", "mesh/Tile"}) && server.find({"models/tile.obj", "material/Stone"}));
    const ModelMaterial::TextureLink link = loaded(server, stone).textures.at("baseColorTexture");
    const Handle<TextureAsset> handle = server.load<TextureAsset>({link.source, link.sub_id});
    const Texture& wall = loaded(server, handle);
    EXPECT(wall.vk_format == 132 || wall.vk_format == 134); // The two sRGB forms of BC1.
    EXPECT(wall.levels.size() == 1 && wall.levels[0].width == 8 && wall.levels[0].height == 4);
}

void check_catalog(const std::filesystem::path& folder) {
    const CatalogReader catalog = CatalogReader::open(folder / "assets.catalog").value();
    EXPECT(catalog.at(0).value().path == "all.pack.zip");
    const ProductInfo sign = catalog.find("text/inn.sign.txt").value().value();
    EXPECT(sign.source == "text/inn.sign" && sign.type == "sign" && sign.size == 7 && !sign.failed);
}

} // namespace

int main(int count, char** arguments) {
    const std::filesystem::path place = count > 1 ? arguments[1] : game_assets::folder();
    AssetServer server;
    add_stock_loaders(server);
    for (const char* type : {"file", "sign", "loud", "audio_vorbis", "audio_pcm"}) {
        server.add_loader<std::string>(type, [](LoadContext& context) {
            return std::string(reinterpret_cast<const char*>(context.bytes().data()), context.bytes().size());
        });
    }
    server.mount(place).value();

    check_text(server);
    check_sounds(server);
    check_material(server);
    check_models(server);
    if (std::filesystem::is_directory(place)) {
        check_catalog(place);
    }
    std::puts("All is as the manual says.");
}
