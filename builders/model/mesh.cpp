#include "builders/model/mesh.hpp"

#include "builders/model/draco.hpp"
#include "builders/model/extensions.hpp"
#include "builders/model/filters.hpp"
#include "builders/model/glb.hpp"
#include "builders/model/materials.hpp"
#include "builders/model/quantize.hpp"
#include "builders/model/tangents.hpp"

namespace assetninja::model {
namespace {

constexpr std::string_view variants_extension = "KHR_materials_variants";

/// The numbers of the materials that a primitive can have.
std::vector<Json*> materials_of(Json& primitive) {
    std::vector<Json*> numbers;
    if (primitive.contains("material")) {
        numbers.push_back(&primitive["material"]);
    }
    if (member(primitive, "extensions").contains(variants_extension)) {
        for (Json& mapping : primitive["extensions"][variants_extension].at("mappings")) {
            numbers.push_back(&mapping.at("material"));
        }
    }
    return numbers;
}

/// The UV set of the first normal map that the primitive can have. Empty if there is none.
std::string normal_map_uv_set(const Document& document, Json& primitive) {
    for (const Json* number : materials_of(primitive)) {
        const Json& material = document.at("materials", *number);
        std::vector<Slot> slots = list_slots(document, material);
        std::erase_if(slots, [](const Slot& slot) { return !slot.is_normal_map(); });
        if (!slots.empty()) {
            const Json& use = material.at(slots.back().place); // "normalTexture" sorts after "extensions"
            const Json& transform = member(member(use, "extensions"), "KHR_texture_transform");
            return "TEXCOORD_" +
                   std::to_string((transform.contains("texCoord") ? transform : use).value("texCoord", 0));
        }
    }
    return "";
}

/// It leaves those alone that `attributes` has already.
Attributes read_attributes(Document& document, const Json& numbers, Attributes attributes = {}) {
    for (const auto& [name, number] : numbers.get_ref<const Json::object_t&>()) {
        if (!attributes.contains(name)) {
            attributes[name] = read_accessor(document, number);
        }
    }
    return attributes;
}

/// Fills `primitive` from Draco's data, and removes the extension from `json`.
void read_draco(Document& document, Json& json, Primitive& primitive) {
    Json& extensions = json["extensions"];
    const Json& draco = extensions.at(draco_extension);
    std::map<std::string, uint32_t> ids;
    for (const auto& [name, id] : draco.at("attributes").items()) {
        if (json.at("attributes").contains(name)) {
            ids[name] = id.is_number_integer() ? id.get<uint32_t>() : UINT32_MAX;
            primitive.attributes[name] = empty_stream_of(document.at("accessors", json["attributes"][name]));
        }
    }
    decode_draco(document.view(draco.at("bufferView")), ids, primitive);
    extensions.erase(std::string(draco_extension));
    if (extensions.empty()) {
        json.erase("extensions");
    }
}

Primitive read_primitive(sdk::Request& request, Document& document, Json& json, const std::string& label) {
    Primitive primitive{.mode = json.value("mode", Mode::triangles)};
    if (member(json, "extensions").contains(draco_extension)) {
        read_draco(document, json, primitive);
    } else if (json.contains("indices")) {
        primitive.indices = read_accessor(document, json.at("indices")).indices();
    }
    primitive.attributes = read_attributes(document, json.at("attributes"), std::move(primitive.attributes));
    for (const Json& target : member(json, "targets")) {
        primitive.targets.push_back(read_attributes(document, target));
    }
    prepare(primitive);
    const std::string uv_set = normal_map_uv_set(document, json);
    if (!uv_set.empty() && primitive.mode == Mode::triangles && !primitive.attributes.contains("TANGENT")) {
        if (primitive.attributes.contains(uv_set)) {
            add_tangents(primitive, uv_set);
        } else {
            request.warn("'" + label + "' has a normal map but no " + uv_set + ", so it gets no tangents");
        }
    }
    optimize(primitive);
    return primitive;
}

Json write_attributes(Glb& glb, const Attributes& attributes, const char* suffix) {
    Json numbers = Json::object();
    for (const auto& [name, stream] : attributes) {
        numbers[name] = glb.add(stream, Glb::Use::attribute, name + suffix);
    }
    return numbers;
}

void write_primitive(Glb& glb, const Primitive& primitive, Json& json) {
    const std::vector<uint32_t>& indices = primitive.indices;
    json["mode"] = primitive.mode;
    json["indices"] =
        glb.add(primitive.vertex_count() <= UINT16_MAX
                    ? Stream::of(std::vector<uint16_t>(indices.begin(), indices.end()), Component::uint16, 1)
                    : Stream::of(indices, Component::uint32, 1),
                primitive.mode == Mode::triangles ? Glb::Use::triangles : Glb::Use::other_indices);
    json["attributes"] = write_attributes(glb, primitive.attributes, "");
    for (size_t i = 0; i < primitive.targets.size(); ++i) {
        json["targets"][i] = write_attributes(glb, primitive.targets[i], " offsets");
    }
    if (needs_quantization_extension(primitive)) {
        glb.require("KHR_mesh_quantization");
    }
}

/// The mesh without its geometry. A material is only a name and a SubId here, so that its values change no mesh.
Json outline(const Document& document, const Parts& parts, Json mesh, std::vector<sdk::SubId>& materials) {
    Glb glb(Glb::start(document));
    for (Json& primitive : mesh.at("primitives")) {
        if (member(primitive, "extensions").contains(variants_extension)) {
            glb.json["extensions"][variants_extension] = document.list("extensions").at(variants_extension);
        }
        for (Json* number : materials_of(primitive)) {
            const sdk::Product& product = parts.materials[document.index("materials", *number)];
            const size_t place = std::ranges::find(materials, product.sub_id) - materials.begin();
            if (place == materials.size()) {
                materials.push_back(product.sub_id);
                Json stand_in{{"name", product.label}};
                links_of(stand_in)["sub_id"] = product.sub_id;
                glb.append("materials", std::move(stand_in));
            }
            *number = place;
        }
    }
    glb.json["nodes"][0]["mesh"] = glb.append("meshes", std::move(mesh));
    glb.json["scenes"][0]["nodes"][0] = 0;
    glb.json["scene"] = 0;
    return std::move(glb.json);
}

} // namespace

void write_mesh(sdk::ProcessJob& request, Document& document, const Parts& parts, size_t number,
                const Options& options) {
    const std::vector<sdk::Product>& levels = parts.meshes[number];
    Json mesh = document.at("meshes", number);
    std::vector<Primitive> primitives;
    for (Json& primitive : mesh.at("primitives")) {
        primitives.push_back(read_primitive(request, document, primitive, levels[0].label));
    }

    std::vector<sdk::SubId> materials;
    Json shared = outline(document, parts, std::move(mesh), materials);
    const std::optional<Grid> grid = options.quantize ? fit_grid(primitives) : std::nullopt;
    if (grid) {
        shared["nodes"][0]["translation"] = grid->origin;
        shared["nodes"][0]["scale"] = std::array{grid->step, grid->step, grid->step};
    }
    const double position_step = options.compress ? choose_position_step(primitives) : 0;
    for (size_t level = levels.size(); level-- > 0;) { // The finest comes last, since it uses the primitives up.
        Glb glb(shared, options.compress);
        Json& json = glb.json["meshes"][0];
        for (size_t i = 0; i < primitives.size(); ++i) {
            Primitive primitive = level == 0 ? std::move(primitives[i])
                                             : simplify(primitives[i], options.lods[level - 1], options.lod_error);
            if (options.quantize) {
                quantize(primitive, grid);
            }
            if (options.compress) {
                round_vertices(primitive, position_step);
                optimize(primitive, true);
            }
            write_primitive(glb, primitive, json["primitives"][i]);
        }
        std::vector<sdk::SubId> needed = materials;
        for (size_t lod = 1; level == 0 && lod < levels.size(); ++lod) {
            links_of(json)["lods"].push_back(needed.emplace_back(levels[lod].sub_id));
        }
        for (const sdk::SubId sub_id : needed) {
            request.product_dependencies.push_back({request.source, sub_id, levels[level].sub_id});
        }
        request.write(levels[level].sub_id, glb.finish());
    }
}

void remove_empty_primitives(Document& document) {
    Json kept = Json::array();
    std::vector<Json> new_numbers;
    for (Json mesh : document.list("meshes")) {
        auto& primitives = mesh.at("primitives").get_ref<Json::array_t&>();
        if (std::erase_if(primitives, [](const Json& it) { return !it.at("attributes").contains("POSITION"); }) > 0) {
            document.losses.insert("the primitives of the mesh '" +
                                   mesh.value("name", std::to_string(new_numbers.size())) + "' that have no positions");
        }
        new_numbers.push_back(primitives.empty() ? Json() : Json(kept.size()));
        if (!primitives.empty()) {
            kept.push_back(std::move(mesh));
        }
    }
    for (size_t i = 0; i < document.list("nodes").size(); ++i) {
        Json& node = document.json["nodes"].at(i);
        if (!node.contains("mesh")) {
            continue;
        }
        node["mesh"] = new_numbers[document.index("meshes", node["mesh"])];
        if (node["mesh"].is_null()) {
            for (const char* key : {"mesh", "skin", "weights"}) {
                node.erase(key);
            }
        }
    }
    document.json["meshes"] = std::move(kept);
}

} // namespace assetninja::model
