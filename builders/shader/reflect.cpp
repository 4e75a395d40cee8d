#include "builders/shader/reflect.hpp"

#include "builders/shader/known_declarations.hpp"

#include <assetninja/formats/shader.hpp>

#include <nlohmann/json.hpp>
#include <spirv_cross/spirv_cross.hpp>
#include <spirv_cross/spirv_cross_c.h>

#include <algorithm>

namespace assetninja::shader {
namespace {

using spirv_cross::ID;
using spirv_cross::Resource;
using spirv_cross::SPIRType;

/// As GLSL spells it, whatever the source's language.
std::string type_name(const SPIRType& type) {
    static const std::map<SPIRType::BaseType, std::pair<std::string, std::string>> scalar_and_prefix{
        {SPIRType::Boolean, {"bool", "b"}},     {SPIRType::Float, {"float", ""}},
        {SPIRType::Half, {"float16_t", "f16"}}, {SPIRType::Double, {"double", "d"}},
        {SPIRType::Int, {"int", "i"}},          {SPIRType::UInt, {"uint", "u"}},
        {SPIRType::SByte, {"int8_t", "i8"}},    {SPIRType::UByte, {"uint8_t", "u8"}},
        {SPIRType::Short, {"int16_t", "i16"}},  {SPIRType::UShort, {"uint16_t", "u16"}},
        {SPIRType::Int64, {"int64_t", "i64"}},  {SPIRType::UInt64, {"uint64_t", "u64"}}};
    const auto names = scalar_and_prefix.find(type.basetype);
    if (names == scalar_and_prefix.end()) {
        return "struct";
    }
    const auto& [scalar, prefix] = names->second;
    const std::string rows = std::to_string(type.vecsize);
    if (type.columns > 1) {
        return prefix + "mat" + std::to_string(type.columns) + (type.columns == type.vecsize ? "" : "x" + rows);
    }
    return type.vecsize > 1 ? prefix + "vec" + rows : scalar;
}

/// SPIRV-Cross lists things in the order of their first use.
Json sorted(Json::array_t list, std::initializer_list<const char*> keys) {
    std::ranges::sort(list, [&](const Json& a, const Json& b) {
        const auto* differing = std::ranges::find_if(keys, [&](const char* key) { return a.at(key) != b.at(key); });
        return differing != keys.end() && a.at(*differing) < b.at(*differing);
    });
    // An HLSL texture that is sampled both with and without a comparison becomes two variables.
    list.erase(std::unique(list.begin(), list.end()), list.end());
    return list;
}

class Reflector : public spirv_cross::Compiler {
public:
    /// With `names_variables`, a block goes by its variable's name, since the compiler has made up its type's.
    Reflector(Spirv spirv, bool names_variables) : Compiler(std::move(spirv)), names_variables_(names_variables) {}

    void describe(Json& json) const {
        const spirv_cross::ShaderResources all = get_shader_resources();
        json["inputs"] = variables(all.stage_inputs);
        json["outputs"] = variables(all.stage_outputs);
        json["resources"] = resources(all);
        json["specialization_constants"] = specialization_constants();
        for (const Resource& block : all.push_constant_buffers) {
            add_block(block, json["push_constants"]);
            json["push_constants"]["name"] = get_name(names_variables_ ? block.id : ID(block.base_type_id));
        }
        for (const Resource& block : all.shader_record_buffers) {
            add_block(block, json["shader_record"]);
        }
        const auto& modes = get_execution_mode_bitset();
        if (modes.get(spv::ExecutionModeLocalSize) || modes.get(spv::ExecutionModeLocalSizeId)) {
            for (uint32_t axis = 0; axis < 3; ++axis) {
                json["workgroup_size"].push_back(get_execution_mode_argument(spv::ExecutionModeLocalSize, axis));
            }
        }
    }

private:
    /// The outermost length comes first. 0 is a length that only the game knows.
    void add_array(const SPIRType& type, Json& json) const {
        for (size_t i = type.array.size(); i-- > 0;) {
            json["array"].push_back(type.array_size_literal[i] ? type.array[i] : evaluate_constant_u32(type.array[i]));
        }
    }

    Json members(const SPIRType& block) const {
        Json list = Json::array();
        for (uint32_t i = 0; i < block.member_types.size(); ++i) {
            const SPIRType& type = get_type(block.member_types[i]);
            Json& member = list.emplace_back();
            member["name"] = get_member_name(block.self, i);
            member["type"] = type.pointer ? "pointer" : type_name(type);
            member["offset"] = type_struct_member_offset(block, i);
            add_array(type, member);
            if (!type.array.empty()) {
                member["array_stride"] = type_struct_member_array_stride(block, i);
            }
            if (type.columns > 1) {
                member["matrix_stride"] = type_struct_member_matrix_stride(block, i);
                member["row_major"] = has_member_decoration(block.self, i, spv::DecorationRowMajor);
            }
            if (type.basetype == SPIRType::Struct && !type.pointer) {
                member["members"] = members(type);
            }
        }
        return list;
    }

    void add_block(const Resource& resource, Json& json) const {
        const SPIRType& block = get_type(resource.base_type_id);
        json["name"] = names_variables_ ? get_name(resource.id) : resource.name;
        json["size"] = block.member_types.empty() ? 0 : get_declared_struct_size(block);
        json["members"] = members(block);
    }

    Json variables(const spirv_cross::SmallVector<Resource>& found) const {
        Json::array_t list;
        for (const Resource& resource : found) {
            const SPIRType& type = get_type(resource.type_id);
            Json& variable = list.emplace_back();
            variable["name"] = resource.name;
            variable["type"] = type_name(type);
            variable["location"] = has_decoration(resource.id, spv::DecorationLocation)
                                       ? get_decoration(resource.id, spv::DecorationLocation)
                                       : get_member_decoration(type.self, 0, spv::DecorationLocation);
            add_array(type, variable);
        }
        return sorted(std::move(list), {"location", "name"});
    }

    /// `kind` is the name of a VkDescriptorType.
    Json descriptor(const Resource& resource, const std::string& kind) const {
        constexpr std::array dimensions{"1d", "2d", "3d", "cube", "rect"};
        const SPIRType& type = get_type(resource.type_id);
        Json json;
        json["name"] = resource.name;
        json["kind"] = kind;
        json["set"] = get_decoration(resource.id, spv::DecorationDescriptorSet);
        json["binding"] = get_decoration(resource.id, spv::DecorationBinding);
        add_array(type, json);
        if (type.basetype == SPIRType::Struct) {
            add_block(resource, json);
        } else if (type.basetype == SPIRType::Image || type.basetype == SPIRType::SampledImage) {
            if (type.image.dim == spv::DimBuffer) {
                json["kind"] = kind == "storage_image" ? "storage_texel_buffer" : "uniform_texel_buffer";
            } else if (type.image.dim != spv::DimSubpassData) {
                json["view"] = std::string(dimensions.at(type.image.dim)) + (type.image.ms ? "_multisample" : "") +
                               (type.image.arrayed ? "_array" : "");
            }
        }
        return json;
    }

    Json resources(const spirv_cross::ShaderResources& all) const {
        Json::array_t list;
        const auto add = [&](const spirv_cross::SmallVector<Resource>& found, const char* kind) {
            for (const Resource& resource : found) {
                list.push_back(descriptor(resource, kind));
            }
        };
        add(all.uniform_buffers, "uniform_buffer");
        add(all.storage_buffers, "storage_buffer");
        add(all.sampled_images, "combined_image_sampler");
        add(all.separate_images, "sampled_image");
        add(all.separate_samplers, "sampler");
        add(all.storage_images, "storage_image");
        add(all.subpass_inputs, "input_attachment");
        add(all.acceleration_structures, "acceleration_structure");
        return sorted(std::move(list), {"set", "binding", "name"});
    }

    Json specialization_constants() const {
        Json::array_t list;
        for (const spirv_cross::SpecializationConstant& found : get_specialization_constants()) {
            Json& constant = list.emplace_back();
            constant["id"] = found.constant_id;
            constant["name"] = get_name(found.id);
            constant["type"] = type_name(get_type(get_constant(found.id).constant_type));
        }
        return sorted(std::move(list), {"id", "name"});
    }

    bool names_variables_;
};

} // namespace

std::string reflect(Spirv spirv, const Options& options) {
    Json json;
    json["version"] = formats::shader_reflection_version;
    json["stage"] = options.stage->name;
    json["entry_point"] = options.entry_point;
    const bool names_variables =
        options.compiler == shader::Compiler::dxc || options.compiler == shader::Compiler::slangc;
    Reflector(known_declarations(spirv), names_variables).describe(json);
    return json.dump(2) + "\n";
}

std::string reflector_version() {
    return "SPIRV-Cross " + std::to_string(SPVC_C_API_VERSION_MAJOR) + "." + std::to_string(SPVC_C_API_VERSION_MINOR) +
           "." + std::to_string(SPVC_C_API_VERSION_PATCH);
}

} // namespace assetninja::shader
