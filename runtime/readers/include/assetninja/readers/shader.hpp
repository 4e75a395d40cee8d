// Reads the products of the types "shader" and "shader_reflection".
#pragma once

#include <assetninja/readers/read.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace assetninja::readers {

struct ShaderCode {
    std::span<const std::uint32_t> words; ///< SPIR-V.
};

/// `bytes` must start at a multiple of 4. It checks that the instructions are whole, and not what they mean.
Read<ShaderCode> read_shader_code(ByteView bytes);

/// What a shader declares. docs/builders/shader.md has the meaning of each field.
struct ShaderReflection {
    /// The outermost first. Empty if it is no array, and 0 for a length that is set at run time.
    using Lengths = std::vector<std::uint32_t>;

    struct Variable {
        std::string name;
        std::string type;
        std::uint32_t location = 0;
        Lengths array;
    };

    struct Member {
        std::string name;
        std::string type;
        std::uint32_t offset = 0;
        Lengths array;
        std::uint32_t array_stride = 0;
        std::uint32_t matrix_stride = 0;
        bool row_major = false;
        std::vector<Member> members;
    };

    struct Block {
        std::string name;
        std::uint32_t size = 0;
        std::vector<Member> members;
    };

    /// Only a buffer has a size and members.
    struct Resource : Block {
        std::string kind;
        std::uint32_t vk_descriptor_type = 0;
        std::uint32_t set = 0;
        std::uint32_t binding = 0;
        Lengths array;
        std::string view;
    };

    struct SpecializationConstant {
        std::string name;
        std::string type;
        std::uint32_t id = 0;
    };

    std::string stage;
    std::uint32_t vk_stage = 0; ///< A VkShaderStageFlagBits.
    std::string entry_point;
    std::vector<Variable> inputs;
    std::vector<Variable> outputs;
    std::vector<Resource> resources;
    std::optional<Block> push_constants;
    std::optional<Block> shader_record;
    std::vector<SpecializationConstant> specialization_constants;
    std::array<std::uint32_t, 3> workgroup_size{}; ///< Zeros in a stage that has none.
};

/// The result keeps no view of `bytes`.
Read<ShaderReflection> read_shader_reflection(ByteView bytes);

} // namespace assetninja::readers
