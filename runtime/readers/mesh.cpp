#include <assetninja/readers/mesh.hpp>

#include "bytes.hpp"
#include "glb.hpp"

#include <algorithm>

namespace assetninja::readers {
namespace {

template <class Index>
bool are_below(const Accessor& indices, std::uint32_t limit) {
    Index largest = 0;
    for (std::size_t offset = 0; offset < indices.bytes.size(); offset += sizeof(Index)) {
        Index index = 0;
        std::memcpy(&index, &indices.bytes[offset], sizeof(Index));
        largest = std::max(largest, index);
    }
    return largest < limit;
}

Accessor read_indices(const Glb& glb, const Field& number, std::uint32_t vertices) {
    const Accessor indices = glb.accessor(number);
    const bool is_short = indices.component == Component::uint16;
    if (number.expect((is_short || indices.component == Component::uint32) &&
                          indices.stride == size_of(indices.component),
                      "are not a plain list of 16 or 32 bits each")) {
        number.expect(is_short ? are_below<std::uint16_t>(indices, vertices)
                               : are_below<std::uint32_t>(indices, vertices),
                      "name a vertex past the last");
    }
    return indices;
}

Vector read_corner(const Field& json, const Accessor& positions) {
    const auto along = [&](std::uint32_t axis) {
        return static_cast<float>(positions.meaning_of(json.at(axis).real()));
    };
    return {along(0), along(1), along(2)};
}

Mesh::Primitive read_primitive(const Glb& glb, const Field& json, std::size_t materials) {
    const Field position_number = json["attributes"]["POSITION"];
    const Accessor positions = glb.accessor(position_number);
    position_number.expect(positions.width == 3, "needs 3 components");

    Mesh::Primitive primitive;
    primitive.topology = Topology{json["mode"].number(static_cast<std::uint32_t>(Topology::triangles))};
    json["mode"].expect(primitive.topology <= Topology::triangles, "is unknown");
    primitive.indices = read_indices(glb, json["indices"], positions.count);
    primitive.attributes = glb.attributes(json["attributes"], positions.count);
    primitive.morph_targets =
        json["targets"].map([&](const Field& target) { return glb.attributes(target, positions.count); });
    primitive.material = json["material"].optional_number();
    json["material"].expect(!primitive.material || *primitive.material < materials, "is past the last");
    primitive.least = read_corner(glb.at("accessors", position_number)["min"], positions);
    primitive.most = read_corner(glb.at("accessors", position_number)["max"], positions);
    return primitive;
}

Mesh::MaterialSlot read_slot(const Field& json) {
    const std::string label = json["name"].text();
    return {label.substr(label.find('/') + 1), links_of(json)["sub_id"].number()};
}

Mesh read_mesh_from(const Glb& glb) {
    const Field json = glb.root["meshes"].at(0);
    Mesh mesh;
    mesh.name = json["name"].text("");
    mesh.materials = glb.root["materials"].map(read_slot);
    mesh.primitives =
        json["primitives"].map([&](const Field& item) { return read_primitive(glb, item, mesh.materials.size()); });
    json["primitives"].expect(!mesh.primitives.empty(), "is empty");
    mesh.morph_weights = json["weights"].reals();
    mesh.lods = links_of(json)["lods"].numbers();
    mesh.dequantize = transform_of(glb.root["nodes"].at(0)).matrix();
    mesh.json = glb.chunks.json;
    return mesh;
}

/// Takes the slots that stand in `object` itself.
void add_textures(const Glb& glb, const Field& object, ModelMaterial& material) {
    for (const Field& slot : object.members()) {
        if (slot.key().ends_with("Texture") && slot.is_object() && slot["index"]) {
            const Field links = links_of(glb.at("images", glb.at("textures", slot["index"])["source"]));
            const Field other_uv_set = slot["extensions"]["KHR_texture_transform"]["texCoord"];
            material.textures[std::string(slot.key())] = {links["source"].text(), links["sub_id"].number(),
                                                          other_uv_set.number(slot["texCoord"].number(0))};
        }
    }
}

ModelMaterial read_material_from(const Glb& glb) {
    const Field json = glb.root["materials"].at(0);
    const Field pbr = json["pbrMetallicRoughness"];
    ModelMaterial material;
    material.name = json["name"].text("");
    pbr["baseColorFactor"].fill(material.base_color);
    json["emissiveFactor"].fill(material.emissive);
    material.metallic = pbr["metallicFactor"].real(material.metallic);
    material.roughness = pbr["roughnessFactor"].real(material.roughness);
    material.alpha_mode = json["alphaMode"].text("OPAQUE");
    material.alpha_cutoff = json["alphaCutoff"].real(material.alpha_cutoff);
    material.is_double_sided = json["doubleSided"].flag(false);
    add_textures(glb, json, material);
    add_textures(glb, pbr, material);
    for (const Field& extension : json["extensions"].members()) {
        add_textures(glb, extension, material);
    }
    material.json = glb.chunks.json;
    return material;
}

} // namespace

Read<Mesh> read_mesh(ByteView bytes) {
    return read_glb(bytes, read_mesh_from);
}

Read<ModelMaterial> read_model_material(ByteView bytes) {
    return read_glb(bytes, read_material_from);
}

} // namespace assetninja::readers
