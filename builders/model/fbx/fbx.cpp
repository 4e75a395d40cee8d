#include "builders/model/fbx/fbx.hpp"

#include "builders/common/sources.hpp"
#include "builders/model/fbx/animations.hpp"
#include "builders/model/fbx/materials.hpp"
#include "builders/model/fbx/nodes.hpp"
#include "builders/model/fbx/skins.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace assetninja::model::fbx {
namespace {

/// Gives the nodes their meshes. Nodes share one if they have the same geometry, materials and geometric transform.
class Meshes {
public:
    Meshes(const File& file, const Hierarchy& hierarchy, Assembly& assembly, const std::string& source)
        : file_(file), hierarchy_(hierarchy), assembly_(assembly), skins_(file, hierarchy, assembly),
          material_reader_(file, source, assembly.detail == Detail::whole, assembly.document.losses) {}

    ShapesByNode add_all() {
        ShapesByNode shapes;
        for (size_t number = 1; number < hierarchy_.nodes.size(); ++number) {
            const Object& object = *hierarchy_.nodes[number].object;
            std::vector<const Object*> geometries = object.parts("Geometry");
            std::erase_if(geometries, [](const Object* it) { return it->subkind != "Mesh" && it->subkind != "Line"; });
            if (geometries.size() > 1) {
                assembly_.document.losses.insert("all but the first of the meshes of '" + object.name + "'");
            }
            const Mesh* mesh = geometries.empty() ? nullptr : &find_or_add(*geometries.front(), number);
            if (mesh == nullptr || !mesh->number) {
                continue;
            }
            Json& node = assembly_.document.json["nodes"][number];
            node["mesh"] = *mesh->number;
            if (mesh->skin) {
                node["skin"] = *mesh->skin;
            }
            if (!mesh->channels.empty()) {
                shapes[number] = mesh->channels;
            }
        }
        skins_.finish();
        return shapes;
    }

private:
    struct Mesh {
        std::optional<size_t> number; ///< A geometry without faces has none.
        std::optional<size_t> skin;
        std::vector<ShapeChannel> channels;
    };

    using Use = std::tuple<const Object*, std::vector<const Object*>, std::array<uint64_t, 16>>;

    const Mesh& find_or_add(const Object& geometry, size_t node) {
        const Object& object = *hierarchy_.nodes[node].object;
        Pose pose = geometric_transform(object.properties);
        pose.translation *= file_.metres_per_unit;
        pose.scale *= file_.metres_per_unit;
        const glm::dmat4 placement = pose.matrix() + glm::dmat4(0); // The sum has no -0, so its bits can be compared.
        const auto [known, is_new] = meshes_.try_emplace(
            Use{&geometry, object.parts("Material"), std::bit_cast<std::array<uint64_t, 16>>(placement)});
        Mesh& mesh = known->second;
        if (is_new) {
            // Only Blender names its geometries. A further form of a named one gets the node's name too.
            const bool is_first_form = geometries_.insert(&geometry).second;
            const std::string name = geometry.name.empty() ? object.name
                                     : is_first_form       ? geometry.name
                                                           : geometry.name + "@" + object.name;
            mesh = add_mesh(geometry, node, placement, name);
        } else if (mesh.skin) {
            assembly_.document.losses.insert("the place of '" + object.name + "', an instance of a skinned mesh" +
                                             note("in glTF only the bones place such a mesh"));
        }
        return mesh;
    }

    Mesh add_mesh(const Object& geometry, size_t node, const glm::dmat4& placement, const std::string& name) {
        const std::string what = "the mesh '" + name + "'";
        std::set<std::string>& losses = assembly_.document.losses;
        const Topology topology = read_topology(geometry);
        if (topology.faces.empty()) {
            if (!geometry["Vertices"].numbers<float>().empty()) {
                losses.insert(what + ", which has no faces");
            }
            return {};
        }
        const std::vector<FaceGroup> groups = group_faces(geometry, topology, *hierarchy_.nodes[node].object);
        Mesh mesh{.channels = read_shape_channels(file_, geometry)};
        if (assembly_.detail == Detail::outline) {
            mesh.skin = skins_.bind(geometry, node, nullptr, what);
            mesh.number = assembly_.add_mesh(name, groups, nullptr);
            return mesh;
        }
        Surface surface = read_surface(geometry, topology, placement, what, losses);
        surface.quad_cut = file_.is_from_blender ? QuadCut::from_first_corner : QuadCut::shorter_diagonal;
        mesh.skin = skins_.bind(geometry, node, &surface, what);
        Json json;
        add_extras(geometry, json);
        describe_targets(mesh.channels, json);
        assembly_.check_room(member(json, "weights").size() * std::max(surface.points.size(), groups.size()) * 2 *
                             sizeof(Vector));
        add_targets(file_, mesh.channels, placement, surface);
        PrimitiveMaker maker(surface);
        mesh.number = assembly_.add_mesh(name, groups, &maker);
        if (!json.is_null()) {
            assembly_.document.json["meshes"][*mesh.number].update(json);
        }
        return mesh;
    }

    static void describe_targets(std::span<const ShapeChannel> channels, Json& mesh) {
        for (const ShapeChannel& channel : channels) {
            std::vector<float> weights(channel.shapes.size());
            channel.weigh(channel.resting_percent, weights);
            for (size_t i = 0; i < weights.size(); ++i) {
                mesh["weights"].push_back(std::isfinite(weights[i]) ? weights[i] : 0);
                mesh["extras"]["targetNames"].push_back(channel.name_of(i));
            }
        }
    }

    std::vector<FaceGroup> group_faces(const Object& geometry, const Topology& topology, const Object& node) {
        const std::vector<const Object*> materials = node.parts("Material");
        const std::vector<std::string> uv_sets = list_uv_sets(geometry);
        std::vector<FaceGroup> groups;
        std::vector<uint32_t> group_numbers(materials.size() + 1, no_index); // The last is for faces without one.
        for (size_t i = 0; i < topology.faces.size(); ++i) {
            const size_t place = std::min(static_cast<size_t>(topology.materials[i]), materials.size());
            if (group_numbers[place] == no_index) {
                group_numbers[place] = static_cast<uint32_t>(groups.size());
                groups.push_back({number_of(place < materials.size() ? materials[place] : nullptr, uv_sets)});
            }
            groups[group_numbers[place]].faces.push_back(topology.faces[i]);
        }
        return groups;
    }

    size_t number_of(const Object* material, std::span<const std::string> uv_sets) {
        const auto [known, is_new] = materials_.try_emplace(material);
        if (is_new && material == nullptr) {
            known->second = assembly_.add_material({.name = std::string(default_material_name), .color = Vector(0.8F)});
        } else if (is_new) {
            known->second = assembly_.add_material(material_reader_.read(*material, uv_sets));
            add_extras(*material, assembly_.document.json["materials"][known->second]);
        }
        return known->second;
    }

    const File& file_;
    const Hierarchy& hierarchy_;
    Assembly& assembly_;
    Skins skins_;
    MaterialReader material_reader_;
    std::map<Use, Mesh> meshes_;
    std::set<const Object*> geometries_;
    std::map<const Object*, size_t> materials_;
};

/// What glTF has no place for, and what to do about it. It is empty for an object that loses nothing.
std::string describe_loss(const Object& object) {
    const Object* owner = object.outputs.empty() ? &object : object.outputs.front().other;
    const std::string of_owner =
        " of '" + (owner->name.empty() && !owner->outputs.empty() ? owner->outputs.front().other : owner)->name + "'";
    const std::string_view kind = object.kind;
    const std::string_view subkind = object.subkind;
    const auto is_target = [](const Connection& input) { return input.property == "LookAtProperty"; };
    if (kind == "Geometry" && subkind != "Mesh" && subkind != "Line" && subkind != "Shape") {
        return owner->kind != "Model" ? "" : "the NURBS or patch" + of_owner + note("convert it to polygons");
    }
    if (kind == "Geometry" && object["Smoothness"].field().integer > 0 &&
        object["PreviewDivisionLevels"].field().integer > 0) {
        return "the subdivision" + of_owner + note("apply it before the export");
    }
    if (kind == "Geometry" && object["LayerElementHole"]) {
        return "the marks that make holes of some faces" + of_owner + note("export it as triangles");
    }
    if (subkind == "VertexCacheDeformer") {
        return "the vertex cache" + of_owner + note("use a skin or blend shapes");
    }
    if (kind == "Constraint" && subkind != "Character" && subkind != "Character Solver") {
        return "the constraint '" + object.name + "'" + note("bake the animation in the export");
    }
    if (kind == "Model" && std::ranges::any_of(object.inputs, is_target)) {
        return "the aim of '" + object.name + "' at its target" + note("bake the animation in the export");
    }
    return kind == "Audio" ? "the sound '" + object.name + "'" : subkind == "SelectionSet" ? "the selection sets" : "";
}

} // namespace
} // namespace assetninja::model::fbx

namespace assetninja::model {

Document read_fbx(sdk::Request& request, Detail detail) {
    using namespace fbx;
    const File file(art::read_content(request, request.source));
    Assembly assembly(request, detail);
    std::deque<Clip> clips;
    for (const Object& object : file.objects) {
        if (object.kind == "AnimationStack" && !clips.emplace_back(file, object).has_curves) {
            clips.pop_back();
        }
        if (std::string loss = describe_loss(object); !loss.empty()) {
            assembly.document.losses.insert(std::move(loss));
        }
    }
    const Hierarchy hierarchy(file, clips);
    add_nodes(file, hierarchy, assembly);
    const ShapesByNode shapes = Meshes(file, hierarchy, assembly, request.source).add_all();
    for (const Clip& clip : clips) {
        add_animation(clip, hierarchy, shapes, assembly);
    }
    return std::move(assembly.document);
}

} // namespace assetninja::model
