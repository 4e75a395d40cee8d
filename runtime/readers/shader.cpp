#include <assetninja/readers/shader.hpp>

#include "bytes.hpp"
#include "json.hpp"

#include <assetninja/formats/shader.hpp>

namespace assetninja::readers {
namespace {

using Reflection = ShaderReflection;

struct Named {
    std::string_view name;
    std::uint32_t number;
};

constexpr Named vk_stages[]{{"vertex", 0x1},       {"tesscontrol", 0x2}, {"tesseval", 0x4},  {"geometry", 0x8},
                            {"fragment", 0x10},    {"compute", 0x20},    {"task", 0x40},     {"mesh", 0x80},
                            {"raygen", 0x100},     {"anyhit", 0x200},    {"closest", 0x400}, {"miss", 0x800},
                            {"intersect", 0x1000}, {"callable", 0x2000}};

constexpr Named vk_descriptor_types[]{{"sampler", 0},
                                      {"combined_image_sampler", 1},
                                      {"sampled_image", 2},
                                      {"storage_image", 3},
                                      {"uniform_texel_buffer", 4},
                                      {"storage_texel_buffer", 5},
                                      {"uniform_buffer", 6},
                                      {"storage_buffer", 7},
                                      {"input_attachment", 10},
                                      {"acceleration_structure", 1000150000}};

std::uint32_t number_of(const Field& name, std::span<const Named> known) {
    const std::string text = name.text();
    for (const Named& entry : known) {
        if (entry.name == text) {
            return entry.number;
        }
    }
    name.expect(false, "has the unknown value '" + text + "'");
    return 0;
}

Reflection::Variable read_variable(const Field& json) {
    return {json["name"].text(), json["type"].text(), json["location"].number(), json["array"].numbers()};
}

std::vector<Reflection::Member> read_members(const Field& list, int depth) {
    constexpr int deepest = 255; // SPIR-V's limit for structures
    if (!list.expect(depth <= deepest, "are nested too deeply")) {
        return {};
    }
    return list.map([&](const Field& json) {
        return Reflection::Member{.name = json["name"].text(),
                                  .type = json["type"].text(),
                                  .offset = json["offset"].number(),
                                  .array = json["array"].numbers(),
                                  .array_stride = json["array_stride"].number(0),
                                  .matrix_stride = json["matrix_stride"].number(0),
                                  .row_major = json["row_major"].flag(false),
                                  .members = read_members(json["members"], depth + 1)};
    });
}

Reflection::Block read_block(const Field& json) {
    return {json["name"].text(), json["size"].number(0), read_members(json["members"], 0)};
}

std::optional<Reflection::Block> read_optional_block(const Field& json) {
    return json ? std::optional(read_block(json)) : std::nullopt;
}

Reflection::Resource read_resource(const Field& json) {
    return {read_block(json),     json["kind"].text(),      number_of(json["kind"], vk_descriptor_types),
            json["set"].number(), json["binding"].number(), json["array"].numbers(),
            json["view"].text("")};
}

Reflection::SpecializationConstant read_constant(const Field& json) {
    return {json["name"].text(), json["type"].text(), json["id"].number()};
}

} // namespace

Read<ShaderCode> read_shader_code(ByteView bytes) {
    constexpr std::uint32_t magic = 0x07230203;
    constexpr std::size_t header_words = 5;
    constexpr std::uint32_t op_function = 54;
    constexpr std::uint32_t op_function_end = 56;
    if (load<std::uint32_t>(bytes, 0) != magic) {
        return ReadError{"this is not SPIR-V"};
    }
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % 4 != 0) {
        return ReadError{"SPIR-V must start at a multiple of 4 bytes in memory"};
    }
    const std::span words(reinterpret_cast<const std::uint32_t*>(bytes.data()), bytes.size() / 4);
    bool has_ended = false;
    std::size_t next = header_words;
    while (next < words.size()) {
        const std::uint32_t length = words[next] >> 16;
        const std::uint32_t opcode = words[next] & 0xFFFF;
        if (length == 0) {
            return ReadError{"an instruction has no length"};
        }
        has_ended = opcode == op_function_end || (has_ended && opcode != op_function);
        next += length;
    }
    if (next * 4 != bytes.size() || !has_ended) {
        return cut_short();
    }
    return ShaderCode{words};
}

Read<ShaderReflection> read_shader_reflection(ByteView bytes) {
    JsonDocument document(as_text(bytes));
    const Field json = document.root();
    json["version"].expect(json["version"].number() == formats::shader_reflection_version, "is of another release");
    Reflection reflection{.stage = json["stage"].text(),
                          .vk_stage = number_of(json["stage"], vk_stages),
                          .entry_point = json["entry_point"].text(),
                          .inputs = json["inputs"].map(read_variable),
                          .outputs = json["outputs"].map(read_variable),
                          .resources = json["resources"].map(read_resource),
                          .push_constants = read_optional_block(json["push_constants"]),
                          .shader_record = read_optional_block(json["shader_record"]),
                          .specialization_constants = json["specialization_constants"].map(read_constant)};
    for (std::uint32_t axis = 0; axis < 3 && json["workgroup_size"]; ++axis) {
        reflection.workgroup_size[axis] = json["workgroup_size"].at(axis).number();
    }
    return document.finish(std::move(reflection));
}

} // namespace assetninja::readers
