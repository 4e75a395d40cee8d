#include "builders/model/fbx/materials.hpp"

#include <algorithm>
#include <array>

namespace assetninja::model::fbx {
namespace {

/// Maya and 3ds Max put their own properties in groups, as in "3dsMax|Parameters|base_color".
std::string_view last_part(std::string_view name) {
    return name.substr(name.rfind('|') + 1);
}

struct SlotName {
    std::string_view property;
    std::string_view slot;
};

/// Where several properties of a material lead to one slot, the first in this list counts.
constexpr auto slot_names = std::to_array<SlotName>({
    {"baseColor", "baseColorTexture"},
    {"base_color_map", "baseColorTexture"},
    {"TEX_color_map", "baseColorTexture"},
    {"DiffuseColor", "baseColorTexture"},
    {"NormalMap", "normalTexture"},
    {"normalCamera", "normalTexture"},
    {"TEX_normal_map", "normalTexture"},
    {"norm_map", "normalTexture"},
    {"emissionColor", "emissiveTexture"},
    {"emit_color_map", "emissiveTexture"},
    {"emission_color_map", "emissiveTexture"},
    {"TEX_emissive_map", "emissiveTexture"},
    {"EmissiveColor", "emissiveTexture"},
    {"EmissiveFactor", "emissiveTexture"},
    {"ao_map", "occlusionTexture"},
    {"TEX_ao_map", "occlusionTexture"},
    {"metalness", "metallicTexture"},
    {"metalness_map", "metallicTexture"},
    {"base_metalness_map", "metallicTexture"},
    {"TEX_metallic_map", "metallicTexture"},
    {"specularRoughness", "roughnessTexture"},
    {"roughness_map", "roughnessTexture"},
    {"specular_roughness_map", "roughnessTexture"},
    {"TEX_roughness_map", "roughnessTexture"},
    {"opacity", "opacityTexture"},
    {"opacity_map", "opacityTexture"},
    {"cutout_map", "opacityTexture"},
    {"geometry_opacity_map", "opacityTexture"},
    {"TransparentColor", "opacityTexture"},
    {"TransparencyFactor", "opacityTexture"},
    {"specularColor", "specularColorTexture"},
    {"specular_color_map", "specularColorTexture"},
    {"specular_map", "specularColorTexture"},
    {"refl_color_map", "specularColorTexture"},
    {"SpecularColor", "specularColorTexture"},
    {"SpecularFactor", "specularColorTexture"},
    {"glossiness_map", "shininessTexture"},
    {"ShininessExponent", "shininessTexture"},
    {"bump_map", "heightTexture"},
    {"Bump", "heightTexture"},
    {"displacement_map", "displacementTexture"},
    {"DisplacementColor", "displacementTexture"},
    {"AmbientColor", "ambientColorTexture"},
    {"sheenColor", "sheenColorTexture"},
    {"ReflectionColor", "reflectionTexture"},
    {"ReflectionFactor", "reflectionTexture"},
});

/// The properties that Maya or 3ds Max has added to a material, by the last parts of their names.
class OwnProperties {
public:
    explicit OwnProperties(const Object& material) {
        for (const Record* record : material.properties.all_own()) {
            const std::string_view name = record->field().bytes;
            if (name.starts_with("Maya|") || name.starts_with("3dsMax|")) {
                by_name_.try_emplace(last_part(name), record);
            }
        }
    }

    /// Returns the first of these that has a value.
    Property any(std::initializer_list<std::string_view> names) const {
        for (const std::string_view name : names) {
            if (const auto found = by_name_.find(name); found != by_name_.end() && found->second.size() > 0) {
                return found->second;
            }
        }
        return Property();
    }

    /// 3ds Max can take a material's roughness for its opposite.
    bool is_glossiness() const { return any({"roughness_inv"}).flag(false) || any({"useGlossiness"}).number() == 1; }

private:
    std::map<std::string_view, Property> by_name_;
};

float number_of(const Property& property, double otherwise) {
    return static_cast<float>(property.number(otherwise));
}

float mean_of(const glm::dvec3& color) {
    return static_cast<float>((color.r + color.g + color.b) / 3);
}

/// The transparency is a colour times a factor, but exporters differ in which of the two they write. Most add their
/// result as "Opacity". Maya's factor is always 1, and it leaves out the colour if that is black.
float read_opacity(const Properties& properties) {
    const float factor = number_of(properties["TransparencyFactor"], 0);
    if (const Property opacity = properties.own("Opacity")) {
        return number_of(opacity, 1);
    }
    if (const Property color = properties.own("TransparentColor")) {
        return 1 - factor * mean_of(color.vector());
    }
    return factor < 1 ? 1 - factor : 1;
}

void read_phong(const File& file, const Object& object, ImportedMaterial& material) {
    const Properties& properties = object.properties;
    material.color = (properties["DiffuseColor"] ? properties["DiffuseColor"] : properties["Diffuse"]).vector(0.8);
    material.color_weight = number_of(properties["DiffuseFactor"], 1);
    material.emission = properties["EmissiveColor"].vector();
    material.emission_weight = number_of(properties["EmissiveFactor"], 1);
    material.opacity = read_opacity(properties);
    const float exponent = number_of(properties["ShininessExponent"], properties["Shininess"].number());
    if (file.is_from_blender) {
        // FBX has no metalness. Blender writes it as the reflection, which other programs set for any material.
        material.metalness = number_of(properties["ReflectionFactor"], 0);
        material.roughness = roughness_from_blender(exponent, 100);
    } else if (const std::string_view model = object["ShadingModel"].field().bytes;
               model != "lambert" && model != "Lambert") {
        material.roughness = roughness_of_phong(exponent);
    }
}

/// Takes Standard Surface, OpenPBR, Stingray, and the Physical and PBR materials of 3ds Max.
void read_physical(const OwnProperties& own, ImportedMaterial& material, std::set<std::string>& losses) {
    const Property color = own.any({"baseColor", "base_color", "basecolor"});
    if (!color) {
        return;
    }
    material.color = color.vector();
    material.color_weight = number_of(own.any({"base", "baseWeight", "base_weight"}), 1);
    material.metalness = number_of(own.any({"metalness", "baseMetalness", "base_metalness", "metallic"}), 0);
    const float roughness =
        number_of(own.any({"specularRoughness", "specular_roughness", "roughness", "glossiness"}), 1);
    material.roughness = own.is_glossiness() ? 1 - roughness : roughness;
    material.emission = own.any({"emissionColor", "emission_color", "emit_color", "emissive"}).vector();
    material.emission_weight = number_of(own.any({"emission", "emission_weight", "emissive_intensity"}),
                                         own.any({"emissionLuminance"}).number(1000) / 1000);
    material.opacity = mean_of(own.any({"opacity", "geometryOpacity", "geometry_opacity"}).vector(1));
    material.transmission =
        number_of(own.any({"transmission", "transmissionWeight", "transmission_weight", "transparency"}), 0);
    const auto lose = [&](const std::string& what, std::initializer_list<std::string_view> names) {
        if (own.any(names).number() > 0) {
            losses.insert("the " + what + " of the material '" + material.name + "'");
        }
    };
    lose("clear coat", {"coat", "coatWeight", "coat_weight", "coating"});
    lose("sheen", {"sheen", "fuzzWeight", "fuzz_weight"});
    lose("subsurface scattering", {"subsurface", "subsurfaceWeight", "subsurface_weight", "scattering"});
}

/// Stingray and 3ds Max keep a map connected while it is switched off.
bool is_switched_off(const OwnProperties& own, std::string_view property) {
    const std::string name(property);
    return !own.any({name.starts_with("TEX_") ? "use_" + name.substr(4) : name + "_on"}).flag(true);
}

} // namespace

ImportedMaterial MaterialReader::read(const Object& material, std::span<const std::string> uv_sets) {
    ImportedMaterial result{.name = material.name};
    read_phong(file_, material, result);
    read_physical(OwnProperties(material), result, losses_);
    add_maps(material, uv_sets, result);
    return result;
}

void MaterialReader::add_maps(const Object& object, std::span<const std::string> uv_sets, ImportedMaterial& material) {
    const OwnProperties own(object);
    const auto find_slot = [](const Connection& input) {
        return std::ranges::find(slot_names, last_part(input.property), &SlotName::property);
    };
    std::vector<Connection> inputs;
    std::ranges::copy_if(object.inputs, std::back_inserter(inputs), is_texture);
    std::ranges::stable_sort(inputs, {}, find_slot);
    for (const Connection& input : inputs) {
        const std::string_view property = last_part(input.property);
        // Every Stingray material has the viewport's own three images.
        if (is_switched_off(own, property) || property.starts_with("TEX_global_") || property == "TEX_brdf_lut") {
            continue;
        }
        std::optional<TextureMap> map = textures_.read(*input.other, uv_sets);
        if (!map) {
            losses_.insert("the texture '" + input.other->name + "' of '" + material.name + "', which is not an image");
            continue;
        }
        map->slot = find_slot(input) != slot_names.end() ? find_slot(input)->slot : "";
        if (file_.is_from_blender && (property == "ReflectionFactor" || property == "ShininessExponent")) {
            map->slot = property == "ReflectionFactor" ? "metallicTexture" : "roughnessTexture";
        } else if (property == "roughness_map" || property == "glossiness_map") {
            map->slot = own.is_glossiness() ? "shininessTexture" : "roughnessTexture";
        }
        if (const float strength = number_of(object.properties["BumpFactor"], 1);
            (property == "NormalMap" || property == "Bump") && strength != 1 && strength != 0) {
            map->strength = strength;
        }
        material.maps.push_back(std::move(*map));
    }
}

} // namespace assetninja::model::fbx
