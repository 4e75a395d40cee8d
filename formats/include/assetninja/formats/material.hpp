// The material builder's products. Read one with `decode<Material>(bytes)` and so on.
//
// A material holds only the values that it and its parents set. That is why a new default in a type rebuilds no
// material, and why a game calls `resolve` to get all the values.
#pragma once

#include <assetninja/formats/binary.hpp>

#include <algorithm>

namespace assetninja::formats {

enum class PropertyKind : uint32_t { floating, signed_integer, unsigned_integer, boolean, texture };

/// Where each property's value goes: all that a material depends on.
struct MaterialLayout {
    static constexpr std::string_view magic = "ANML";
    static constexpr uint32_t version = 1;
    static constexpr std::string_view product_type = "material_layout";
    static constexpr uint32_t sub_id = 1;

    struct Property {
        std::string name;
        PropertyKind kind = PropertyKind::floating;
        uint32_t components = 1; ///< From 1 to 4, of 4 bytes each.
        uint32_t offset = 0;     ///< Into MaterialType::constants, or for a texture, into MaterialType::textures.

        static auto fields(auto& self) { return std::tie(self.name, self.kind, self.components, self.offset); }
    };

    std::vector<Property> properties; ///< Sorted by name.

    static auto fields(auto& self) { return std::tie(self.properties); }
};

struct MaterialType {
    static constexpr std::string_view magic = "ANMT";
    static constexpr uint32_t version = 1;
    static constexpr std::string_view product_type = "material_type";
    static constexpr uint32_t sub_id = 0;

    struct Shader {
        std::string stage; ///< As in the shader's reflection, such as "fragment".
        std::string entry_point;
        std::string source;
        uint32_t sub_id = 0; ///< Of the code.

        static auto fields(auto& self) { return std::tie(self.stage, self.entry_point, self.source, self.sub_id); }
    };

    struct Texture {
        uint32_t set = 0;
        uint32_t binding = 0;
        std::string source; ///< Empty if there is none.
        std::string usage;  ///< Take the source's product that has this label, or if none has, SubId 0.

        static auto fields(auto& self) { return std::tie(self.set, self.binding, self.source, self.usage); }
    };

    std::vector<Shader> shaders;
    uint32_t set = 0;     ///< Of the uniform block.
    uint32_t binding = 0; ///< Of the uniform block.
    Bytes constants;      ///< The uniform block, ready to upload. Empty if the shaders have none.
    std::vector<Texture> textures;

    static auto fields(auto& self) {
        return std::tie(self.shaders, self.set, self.binding, self.constants, self.textures);
    }
};

struct Material {
    static constexpr std::string_view magic = "ANMA";
    static constexpr uint32_t version = 1;
    static constexpr std::string_view product_type = "material";
    static constexpr uint32_t sub_id = 0;

    struct Constant {
        uint32_t offset = 0;
        Bytes bytes;

        static auto fields(auto& self) { return std::tie(self.offset, self.bytes); }
    };

    struct Texture {
        uint32_t index = 0;
        std::string source; ///< Empty to take the type's default away.
        std::string usage;

        static auto fields(auto& self) { return std::tie(self.index, self.source, self.usage); }
    };

    std::string type; ///< The source path of its .materialtype.
    std::vector<Constant> constants;
    std::vector<Texture> textures;

    static auto fields(auto& self) { return std::tie(self.type, self.constants, self.textures); }
};

/// `type` with the material's values in place of its defaults. Nothing if one of them lies outside the type.
inline std::optional<MaterialType> resolve(MaterialType type, const Material& material) {
    for (const Material::Constant& constant : material.constants) {
        if (uint64_t{constant.offset} + constant.bytes.size() > type.constants.size()) {
            return std::nullopt;
        }
        std::ranges::copy(constant.bytes, type.constants.data() + constant.offset);
    }
    for (const Material::Texture& texture : material.textures) {
        if (texture.index >= type.textures.size()) {
            return std::nullopt;
        }
        type.textures[texture.index].source = texture.source;
        type.textures[texture.index].usage = texture.usage;
    }
    return type;
}

} // namespace assetninja::formats
