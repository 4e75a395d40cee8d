#include "builders/material/property.hpp"

#include "builders/common/unicode.hpp"
#include "builders/common/usage.hpp"

#include <assetninja/glob.hpp>

#include <nlohmann/json.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace assetninja::material {
namespace {

using formats::PropertyKind;

struct Type {
    std::string_view name;
    PropertyKind kind;
    uint32_t components;
};

constexpr std::array<Type, 14> types{{
    {"float", PropertyKind::floating, 1},
    {"vec2", PropertyKind::floating, 2},
    {"vec3", PropertyKind::floating, 3},
    {"vec4", PropertyKind::floating, 4},
    {"int", PropertyKind::signed_integer, 1},
    {"ivec2", PropertyKind::signed_integer, 2},
    {"ivec3", PropertyKind::signed_integer, 3},
    {"ivec4", PropertyKind::signed_integer, 4},
    {"uint", PropertyKind::unsigned_integer, 1},
    {"uvec2", PropertyKind::unsigned_integer, 2},
    {"uvec3", PropertyKind::unsigned_integer, 3},
    {"uvec4", PropertyKind::unsigned_integer, 4},
    {"bool", PropertyKind::boolean, 1},
    {"texture", PropertyKind::texture, 1},
}};

uint32_t pack_component(const Property& property, const Value& value) {
    switch (property.kind) {
    case PropertyKind::signed_integer:
        return static_cast<uint32_t>(value.integer(INT32_MIN, INT32_MAX));
    case PropertyKind::unsigned_integer:
        return static_cast<uint32_t>(value.integer(0, UINT32_MAX));
    case PropertyKind::boolean:
        return value.boolean() ? 1 : 0;
    default:
        if (std::abs(value.number()) > std::numeric_limits<float>::max()) {
            value.fail("'" + property.name + "' is too large for a float");
        }
        return std::bit_cast<uint32_t>(static_cast<float>(value.number()));
    }
}

formats::Bytes pack_constant(const Property& property, const Value& value) {
    const std::vector<Value> components = property.components == 1 ? std::vector{value} : value.items();
    if (components.size() != property.components) {
        value.fail("'" + property.name + "' is a " + shader_type_of(property) + " and takes " +
                   std::to_string(property.components) + " numbers, not " + std::to_string(components.size()));
    }
    formats::Bytes bytes;
    for (const Value& component : components) {
        const uint32_t word = pack_component(property, component);
        for (unsigned shift = 0; shift < 32; shift += 8) {
            bytes.push_back(static_cast<std::byte>(word >> shift));
        }
    }
    return bytes;
}

/// Empty if the property's name does not tell.
std::string usage_of(const std::string& property_name) {
    const auto usage = art::usage_by_name(property_name);
    return usage ? std::string(name_of(*usage)) : "";
}

/// Whether `text` can only be meant as one file. Any other could be a wrong value such as "0.5", or pass for a glob.
/// The job looks for those itself, once it knows the property's type.
bool is_plain_file_name(const std::string& text) {
    return art::extension_of(text).find_first_of("abcdefghijklmnopqrstuvwxyz") == 1 && !Glob::has_wildcards(text);
}

} // namespace

Property declare_property(const std::string& name, const Value& type) {
    std::vector<std::string> names;
    for (const Type& known : types) {
        if (known.name == type.string()) {
            return {name, known.kind, known.components};
        }
        names.emplace_back(known.name);
    }
    type.fail("unknown type '" + type.string() + "'" + spelling_note(type.string(), names));
}

std::string shader_type_of(const Property& property) {
    // SPIR-V keeps a block's bool as a uint.
    const PropertyKind kind = property.kind == PropertyKind::boolean ? PropertyKind::unsigned_integer : property.kind;
    const auto matches = [&](const Type& type) { return type.kind == kind && type.components == property.components; };
    return std::string(std::ranges::find_if(types, matches)->name);
}

void pack(sdk::Request& request, const Property& property, const Located& value, formats::Material& material) {
    if (property.kind != PropertyKind::texture) {
        material.constants.push_back({property.offset, pack_constant(property, value.value)});
        return;
    }
    const std::string path = value.value.is_null() ? "" : art::find_spelling(request, value.reference());
    if (!path.empty() && !is_plain_file_name(path) && !allows_missing(request) && !request.find(path)) {
        value.value.fail("cannot find the texture '" + path + "'");
    }
    material.textures.push_back({property.offset, path, usage_of(property.name)});
}

void declare_texture(sdk::CreateJobs& request, const std::string& name, const Located& value, sdk::Job& job) {
    const std::string usage = usage_of(name);
    if (!value.value.json().is_string() || (usage.empty() && !is_plain_file_name(value.value.string()))) {
        return;
    }
    const std::string path = art::find_spelling(request, value.reference());
    if (!usage.empty()) {
        request.hints.push_back({path, Value::wrap({{"texture", {{"usage", Json::array({usage})}}}}, "hint")});
    }
    if (is_plain_file_name(path) && !allows_missing(request)) {
        job.dependencies.push_back({.source = path, .type = sdk::DependencyType::order_only});
    }
}

void depend_on_textures(sdk::ProcessJob& request, const formats::Material& material) {
    for (const formats::Material::Texture& texture : material.textures) {
        if (!texture.source.empty()) {
            request.product_dependencies.push_back({.source = texture.source, .from = request.job.products[0].sub_id});
        }
    }
}

} // namespace assetninja::material
