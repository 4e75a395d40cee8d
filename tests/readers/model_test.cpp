#include "tests/readers/samples.hpp"

#include <assetninja/readers/mesh.hpp>
#include <assetninja/readers/scene.hpp>

#include <vulkan/vulkan_core.h>

#include <cmath>
#include <set>

using namespace assetninja::readers;
using Numbers = std::vector<uint32_t>;

namespace {

/// To three decimals.
Vector moved_by(const Matrix& matrix, const Vector& point) {
    Vector moved{};
    for (size_t i = 0; i < 3; ++i) {
        const float exact = matrix[i] * point[0] + matrix[4 + i] * point[1] + matrix[8 + i] * point[2] + matrix[12 + i];
        moved[i] = std::round(exact * 1000) / 1000;
    }
    return moved;
}

Vector vector_at(const Accessor& accessor, uint32_t element) {
    const auto at = [&](uint32_t component) { return static_cast<float>(accessor.value(element, component)); };
    return {at(0), at(1), at(2)};
}

} // namespace

TEST_CASE("a quantized mesh gives back the model's corners") {
    const Mesh mesh = read(read_mesh, "crate.obj.parts/mesh_");
    REQUIRE(mesh.primitives.size() == 2);
    const Mesh::Primitive& quad = mesh.primitives[0];
    const Accessor& positions = quad.attributes.at("POSITION");
    std::multiset<Vector> corners;
    for (uint32_t i = 0; i < quad.indices.count; ++i) {
        corners.insert(moved_by(mesh.dequantize, vector_at(positions, static_cast<uint32_t>(quad.indices.value(i)))));
    }
    CHECK(corners == std::multiset<Vector>{{1, 2, 3}, {1, 2, 3}, {5, 2, 3}, {5, 4, 3}, {5, 4, 3}, {1, 4, 3}});
    CHECK(moved_by(mesh.dequantize, quad.least) == Vector{1, 2, 3});
    CHECK(moved_by(mesh.dequantize, quad.most) == Vector{5, 4, 3});
    CHECK(vector_at(quad.attributes.at("NORMAL"), 3) == Vector{0, 0, -1});

    CHECK(std::tuple(positions.vk_format(), positions.stride) == std::tuple(VK_FORMAT_R16G16B16_USCALED, 8));
    CHECK(quad.attributes.at("NORMAL").vk_format() == VK_FORMAT_R8G8B8_SNORM);
    CHECK(quad.attributes.at("TEXCOORD_0").vk_format() == VK_FORMAT_R16G16_UNORM);
    CHECK(mesh.materials.at(quad.material.value()).name == "Wood");
    CHECK(mesh.materials.at(mesh.primitives[1].material.value()).name == "Glass");
    CHECK(mesh.lods.size() == 1);
}

TEST_CASE("compressed products are unpacked, and their accessors keep the bytes alive") {
    const Mesh::Primitive quad = read(read_mesh, "small.obj.parts/mesh_").primitives.at(0);
    std::multiset<Vector> corners;
    for (uint32_t i = 0; i < quad.indices.count; ++i) {
        corners.insert(vector_at(quad.attributes.at("POSITION"), static_cast<uint32_t>(quad.indices.value(i))));
    }
    CHECK(corners == std::multiset<Vector>{{1, 2, 3}, {1, 2, 3}, {5, 2, 3}, {5, 4, 3}, {5, 4, 3}, {1, 4, 3}});
    CHECK(std::tie(quad.least, quad.most) == std::tuple(Vector{1, 2, 3}, Vector{5, 4, 3}));
    CHECK(vector_at(quad.attributes.at("NORMAL"), 3) == Vector{0, 0, -1});

    const Animation::Channel channel = read(read_animation, "small.gltf.parts/animation_Wave").channels.at(0);
    CHECK(std::tuple(channel.interpolation, channel.times.value(2)) == std::tuple("STEP", 2));
    CHECK(vector_at(channel.values, 1) == Vector{3, 4, 5});

    const std::string damaged = replaced(product("small.obj.parts/mesh_"), "TRIANGLES", "RECTANGLE");
    CHECK(error_of(read_mesh(bytes_of(damaged))) == "'EXT_meshopt_compression' has damaged data");
}

TEST_CASE("an accessor names its VkFormat") {
    const auto format = [](Component component, uint32_t width, bool as_integer) {
        return Accessor{.component = component, .width = width}.vk_format(as_integer);
    };
    CHECK(format(Component::float32, 1, false) == VK_FORMAT_R32_SFLOAT);
    CHECK(format(Component::float32, 3, false) == VK_FORMAT_R32G32B32_SFLOAT);
    CHECK(format(Component::uint8, 4, true) == VK_FORMAT_R8G8B8A8_UINT);
    CHECK(format(Component::int8, 2, false) == VK_FORMAT_R8G8_SSCALED);
    CHECK(format(Component::int16, 4, true) == VK_FORMAT_R16G16B16A16_SINT);
    CHECK(format(Component::uint32, 2, true) == VK_FORMAT_R32G32_UINT);
    CHECK(format(Component::uint32, 2, false) == VK_FORMAT_UNDEFINED);
    CHECK(format(Component::float32, 16, false) == VK_FORMAT_UNDEFINED);
}

TEST_CASE("a mesh keeps its morph targets") {
    const Mesh mesh = read(read_mesh, "robot.gltf.parts/mesh_Plate");
    const Mesh::Primitive& triangle = mesh.primitives.at(0);
    CHECK(std::tie(mesh.name, mesh.dequantize, mesh.morph_weights) == std::tuple("Plate", identity, std::vector{0.5F}));
    CHECK(vector_at(triangle.morph_targets.at(0).at("POSITION"), 2) == Vector{6, 7, 8});
    CHECK(triangle.topology == Topology::triangles);
    CHECK_FALSE(triangle.material);
}

TEST_CASE("a model's material has its factors and links to its textures") {
    const ModelMaterial glass = read(read_model_material, "crate.obj.parts/material_Glass");
    CHECK(std::tie(glass.base_color, glass.alpha_mode) == std::tuple(std::array{0.25F, 0.5F, 1.0F, 0.5F}, "BLEND"));
    CHECK(glass.textures.empty());

    const ModelMaterial wood = read(read_model_material, "crate.obj.parts/material_Wood");
    REQUIRE(wood.textures.size() == 2);
    CHECK(wood.textures.at("baseColorTexture").source == "tiles.tga");
    CHECK(wood.textures.at("roughnessTexture").sub_id != wood.textures.at("baseColorTexture").sub_id);
}

TEST_CASE("a scene places the visible meshes of its default scene") {
    const Scene scene = read(read_scene, "robot.gltf.scene.glb");
    CHECK(scene.roots == Numbers{3});
    const Scene::Node& hand = scene.nodes.at(0);
    CHECK(std::tie(hand.name, hand.parent, hand.morph_weights) == std::tuple("Hand", 2U, std::vector{0.75F}));
    CHECK(hand.transform.value().translation == Vector{1, 0, 0});
    CHECK_FALSE(scene.nodes.at(3).transform);

    std::multimap<std::string, Vector> places;
    for (const PlacedMesh& placed : place_meshes(scene)) {
        CHECK(placed.mesh == hand.mesh);
        places.emplace(scene.nodes.at(placed.node).name, moved_by(placed.world, {0, 1, 0}));
    }
    CHECK(places == std::multimap<std::string, Vector>{
                        {"Bolts", {0, 2, 12}}, {"Bolts", {3, 5, 15}}, {"Bolts", {6, 8, 18}}, {"Hand", {-2, 2, 10}}});
}

TEST_CASE("a skin and an animation name the scene's nodes") {
    const Skin skin = read(read_skin, "robot.gltf.parts/skin_Limbs");
    CHECK(skin.joints == Numbers{2});
    CHECK(skin.inverse_bind_matrices.value().value(0, 15) == 15);

    const Animation::Channel channel = read(read_animation, "robot.gltf.parts/animation_Wave").channels.at(0);
    CHECK(std::tie(channel.node, channel.path, channel.interpolation) == std::tuple(2, "translation", "STEP"));
    CHECK(channel.times.value(2) == 2);
    CHECK(vector_at(channel.values, 1) == Vector{3, 4, 5});
}

TEST_CASE("a mesh that a GPU would read past is refused") {
    const auto error = [](const std::string& bytes) { return error_of(read_mesh(bytes_of(bytes))); };
    const std::string& good = product("crate.obj.parts/mesh_");
    const size_t indices =
        read(read_mesh, "crate.obj.parts/mesh_").primitives[0].indices.bytes.data() - bytes_of(good).data();
    CHECK(error(patched(good, indices, uint16_t{4})) == "'indices' name a vertex past the last");
    CHECK(error(replaced(good, R"("count":6)", R"("count":9)")) == "'indices' reaches past its data");
    CHECK(error(replaced(good, R"("count":4)", R"("count":3)")) == "'NORMAL' is not as long as the other attributes");
    CHECK(error(replaced(good, R"("byteStride":8)", R"("byteStride":4)")) == "'POSITION' has elements that overlap");
    CHECK(error(replaced(good, R"("material":1)", R"("material":2)")) == "'material' is past the last");
    CHECK(error(product("robot.gltf.scene.glb")) == "'meshes' has no element 0");
}

TEST_CASE("nodes that are no tree are refused") {
    const auto error = [](const std::string& from, const std::string& to) {
        return error_of(read_scene(bytes_of(replaced(product("robot.gltf.scene.glb"), from, to))));
    };
    CHECK(error(R"("children":[0,1])", R"("children":[0,3])") == "'nodes' form a cycle");
    CHECK(error(R"("children":[0,1])", R"("children":[0,4])") == "'nodes' share a child");
    CHECK(error(R"("children":[0,1])", R"("children":[0,6])") == "'nodes' have a child past the last");
    CHECK_THAT(error(R"("nodes":[3])", R"("nodes":[2])"), contains("no root"));
}
