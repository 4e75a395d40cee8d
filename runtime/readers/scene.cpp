#include <assetninja/readers/scene.hpp>

#include "glb.hpp"

#include <algorithm>

namespace assetninja::readers {
namespace {

/// Calls `use` with the name of each attribute that places an instance, and the part of `transform` that it gives.
template <class Use>
void for_each_part(Transform& transform, Use use) {
    use("TRANSLATION", std::span<float>(transform.translation));
    use("ROTATION", std::span<float>(transform.rotation));
    use("SCALE", std::span<float>(transform.scale));
}

Attributes read_instances(const Glb& glb, const Field& numbers) {
    Attributes instances = glb.attributes(numbers);
    Transform example;
    for_each_part(example, [&](const char* name, std::span<float> part) {
        const auto found = instances.find(name);
        numbers[name].expect(found == instances.end() || found->second.width == part.size(), "has the wrong width");
    });
    return instances;
}

Matrix instance_matrix(const Attributes& instances, std::uint32_t instance) {
    Transform transform;
    for_each_part(transform, [&](const char* name, std::span<float> part) {
        const auto found = instances.find(name);
        for (std::uint32_t i = 0; found != instances.end() && i < part.size(); ++i) {
            part[i] = static_cast<float>(found->second.value(instance, i));
        }
    });
    return transform.matrix();
}

Scene::Node read_node(const Glb& glb, const Field& json) {
    Scene::Node node;
    node.name = json["name"].text("");
    node.children = json["children"].numbers();
    if (json["matrix"]) {
        json["matrix"].fill(node.local);
    } else {
        node.local = node.transform.emplace(transform_of(json)).matrix();
    }
    node.mesh = links_of(json)["mesh"].optional_number();
    node.skin = links_of(json)["skin"].optional_number();
    node.morph_weights = links_of(json)["weights"].reals();
    node.is_visible = json["extensions"]["KHR_node_visibility"]["visible"].flag(true);
    node.instances = read_instances(glb, json["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]);
    return node;
}

/// Sets the parents, and returns the nodes that have none.
std::vector<std::uint32_t> link(std::vector<Scene::Node>& nodes, const Field& json) {
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
        for (const std::uint32_t child : nodes[i].children) {
            if (!json.expect(child < nodes.size(), "have a child past the last") ||
                !json.expect(!nodes[child].parent, "share a child")) {
                return {};
            }
            nodes[child].parent = i;
        }
    }
    std::vector<std::uint32_t> roots;
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
        if (!nodes[i].parent) {
            roots.push_back(i);
        }
    }
    std::vector<std::uint32_t> reached = roots;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const std::vector<std::uint32_t>& children = nodes[reached[i]].children;
        reached.insert(reached.end(), children.begin(), children.end());
    }
    json.expect(reached.size() == nodes.size(), "form a cycle");
    return roots;
}

Scene read_scene_from(const Glb& glb) {
    Scene scene;
    scene.nodes = glb.root["nodes"].map([&](const Field& node) { return read_node(glb, node); });
    scene.roots = link(scene.nodes, glb.root["nodes"]);
    if (const Field scenes = glb.root["scenes"]) {
        const std::vector<std::uint32_t> chosen = scenes.at(glb.root["scene"].number(0))["nodes"].numbers();
        std::vector<std::uint32_t> sorted = chosen;
        std::ranges::sort(sorted);
        scenes.expect(std::ranges::includes(scene.roots, sorted), "list a node twice, or one that is no root");
        scene.roots = chosen;
    }
    scene.json = glb.chunks.json;
    return scene;
}

/// A skin and an animation have copies of their nodes, each of which says where it stands in the scene.
std::uint32_t scene_node(const Glb& glb, const Field& number) {
    return links_of(glb.at("nodes", number))["scene_node"].number();
}

Skin read_skin_from(const Glb& glb) {
    const Field json = glb.root["skins"].at(0);
    Skin skin;
    skin.name = json["name"].text("");
    skin.joints = json["joints"].map([&](const Field& joint) { return scene_node(glb, joint); });
    if (const Field number = json["inverseBindMatrices"]) {
        const Accessor& matrices = skin.inverse_bind_matrices.emplace(glb.accessor(number));
        number.expect(matrices.width == 16 && matrices.count >= skin.joints.size(), "lack a matrix for a joint");
    }
    return skin;
}

Animation read_animation_from(const Glb& glb) {
    const Field json = glb.root["animations"].at(0);
    const auto read_channel = [&](const Field& item) {
        const Field sampler = json["samplers"].at(item["sampler"].number());
        Animation::Channel channel{.node = scene_node(glb, item["target"]["node"]),
                                   .path = item["target"]["path"].text(),
                                   .interpolation = sampler["interpolation"].text("LINEAR"),
                                   .times = glb.accessor(sampler["input"]),
                                   .values = glb.accessor(sampler["output"])};
        const std::uint64_t keys =
            std::uint64_t{channel.times.count} * (channel.interpolation == "CUBICSPLINE" ? 3 : 1);
        const std::uint32_t width = channel.path == "weights" ? 1 : channel.path == "rotation" ? 4 : 3;
        sampler["output"].expect(keys != 0 && channel.values.count % keys == 0 && channel.values.width == width,
                                 "does not have a value for each time");
        return channel;
    };
    return {json["name"].text(""), json["channels"].map(read_channel)};
}

} // namespace

Read<Scene> read_scene(ByteView bytes) {
    return read_glb(bytes, read_scene_from);
}

std::vector<PlacedMesh> place_meshes(const Scene& scene) {
    std::vector<PlacedMesh> placed;
    std::vector<Matrix> worlds(scene.nodes.size());
    std::vector<std::uint32_t> reached = scene.roots;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const std::uint32_t number = reached[i];
        const Scene::Node& node = scene.nodes[number];
        if (!node.is_visible) {
            continue;
        }
        const Matrix& world = worlds[number] = node.parent ? multiply(worlds[*node.parent], node.local) : node.local;
        const std::uint32_t copies = !node.mesh ? 0 : node.instances.empty() ? 1 : node.instances.begin()->second.count;
        for (std::uint32_t instance = 0; instance < copies; ++instance) {
            placed.push_back({number, *node.mesh, multiply(world, instance_matrix(node.instances, instance))});
        }
        reached.insert(reached.end(), node.children.begin(), node.children.end());
    }
    return placed;
}

Read<Skin> read_skin(ByteView bytes) {
    return read_glb(bytes, read_skin_from);
}

Read<Animation> read_animation(ByteView bytes) {
    return read_glb(bytes, read_animation_from);
}

} // namespace assetninja::readers
