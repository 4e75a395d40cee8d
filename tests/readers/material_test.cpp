// Shaders, and the materials that are made of them.
#include "tests/readers/samples.hpp"

#include <assetninja/readers/material.hpp>
#include <assetninja/readers/shader.hpp>

#include <vulkan/vulkan_core.h>

using namespace assetninja::readers;
using Numbers = std::vector<uint32_t>;

TEST_CASE("a shader's code is a view of its bytes, which must be whole") {
    const std::string& bytes = product("lit.vert.spv");
    const ShaderCode code = read(read_shader_code, "lit.vert.spv");
    CHECK(static_cast<const void*>(code.words.data()) == bytes.data());
    CHECK(code.words.size_bytes() == bytes.size());

    CHECK(error_of(read_shader_code(bytes_of(bytes).first(bytes.size() - 4))) == "the file is cut short");
    CHECK(error_of(read_shader_code(bytes_of(patched(bytes, 20, 0)))) == "an instruction has no length");
    CHECK_THAT(error_of(read_shader_code(bytes_of("x" + bytes).subspan(1))), contains("multiple of 4"));
}

TEST_CASE("a reflection has what a pipeline layout needs") {
    const ShaderReflection vertex = read(read_shader_reflection, "lit.vert.json");
    CHECK(std::tie(vertex.vk_stage, vertex.entry_point) == std::tuple(VK_SHADER_STAGE_VERTEX_BIT, "main"));
    CHECK(std::tie(vertex.inputs.at(1).name, vertex.inputs[1].type, vertex.inputs[1].location) ==
          std::tuple("joints", "uvec4", 3));
    REQUIRE(vertex.push_constants);
    CHECK(std::tie(vertex.push_constants->size, vertex.push_constants->members.at(0).matrix_stride) ==
          std::tuple(64, 16));

    const ShaderReflection fragment = read(read_shader_reflection, "lit.frag.json");
    CHECK(fragment.vk_stage == VK_SHADER_STAGE_FRAGMENT_BIT);
    CHECK_FALSE(fragment.push_constants);
    CHECK(fragment.outputs.at(0).name == "color");
    REQUIRE(fragment.resources.size() == 4);
    const ShaderReflection::Resource& block = fragment.resources[0];
    CHECK(std::tie(block.set, block.binding, block.size, block.members.at(1).offset) == std::tuple(1, 2, 20, 16));
    CHECK(block.vk_descriptor_type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);
    CHECK(fragment.resources[1].vk_descriptor_type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);

    const ShaderReflection compute = read(read_shader_reflection, "sum.comp.json");
    CHECK(compute.workgroup_size == std::array<uint32_t, 3>{8, 4, 1});
    CHECK(compute.specialization_constants.at(0).id == 7);
    CHECK(compute.resources.at(0).vk_descriptor_type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    const ShaderReflection::Member& lights = compute.resources[0].members.at(1);
    CHECK(std::tie(lights.array, lights.array_stride, lights.members.at(1).row_major) ==
          std::tuple(Numbers{0}, 24, true));
    CHECK(std::tie(compute.resources.at(1).array, compute.resources[1].view) == std::tuple(Numbers{3}, "cube"));
}

TEST_CASE("a faulty reflection's error names the key") {
    const auto error = [](const std::string& text) { return error_of(read_shader_reflection(bytes_of(text))); };
    const std::string& good = product("lit.frag.json");
    CHECK(error(replaced(good, R"("version": 1)", R"("version": 2)")) == "'version' is of another release");
    CHECK(error(replaced(good, R"("set": 1)", R"("set":-1)")) == "'set' is not a whole number of 32 bits");
    CHECK(error(replaced(good, "binding", "bending")) == "'binding' is missing");
    CHECK(error(replaced(good, "fragment", "figments")) == "'stage' has the unknown value 'figments'");

    std::string deep = R"({"version": 1, "stage": "vertex", "entry_point": "main", "push_constants": )";
    std::string end = "{}}";
    for (int i = 0; i < 20000; ++i) {
        deep += R"({"name": "a", "type": "struct", "offset": 0, "members": [)";
        end.insert(end.size() - 1, "]}");
    }
    CHECK(error(deep + end) == "'members' are nested too deeply");
}

TEST_CASE("a material's properties are found by name") {
    const MaterialLayout layout = read(read_material_layout, "lit.materialtype.layout");
    const MaterialType type = read(read_material_type, "lit.materialtype.bin");
    MaterialType values = resolve(type, read(read_material, "wall.material.bin")).value();

    CHECK(std::ranges::equal(find_constant(type, layout, "roughness"), bytes_of(patched("", 0, 0.5F))));
    CHECK(std::ranges::equal(find_constant(values, layout, "roughness"), bytes_of(patched("", 0, 0.25F))));
    CHECK(find_constant(values, layout, "tint").data() == values.constants.data());
    CHECK(find_constant(values, layout, "tint").size() == 16);
    CHECK(find_constant(values, layout, "albedo").empty());
    CHECK(find_constant(values, layout, "shine").empty());

    const MaterialType::Texture* texture = find_texture(values, layout, "roughness_map");
    REQUIRE(texture != nullptr);
    CHECK(std::tie(texture->source, texture->usage, texture->binding) == std::tuple("tiles.tga", "data", 4));
    CHECK(find_texture(values, layout, "tint") == nullptr);

    const MaterialType another_type;
    CHECK(find_constant(another_type, layout, "tint").empty());
    CHECK(find_texture(another_type, layout, "albedo") == nullptr);
    CHECK(error_of(read_material(bytes_of(product("lit.materialtype.bin")))) == "this is not a material");
}
