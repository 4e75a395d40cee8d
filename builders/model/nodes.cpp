#include "builders/model/nodes.hpp"

#include "builders/model/extensions.hpp"
#include "builders/model/glb.hpp"

namespace assetninja::model {
namespace {

/// The nodes that a skin or an animation names, with their ancestors, in the order that they are first needed.
class Skeleton {
public:
    Skeleton(const Document& document, Glb& glb) : document_(document), glb_(glb), parents_(find_parents(document)) {}

    /// Takes a node's number in the document, and returns that in the product.
    size_t add(const Json& number) {
        const size_t index = document_.index("nodes", number);
        if (const auto known = numbers_.find(index); known != numbers_.end()) {
            return known->second;
        }
        Json node;
        for (const char* key : {"name", "matrix", "translation", "rotation", "scale"}) {
            if (const Json& value = member(document_.at("nodes", number), key); !value.is_null()) {
                node[key] = value;
            }
        }
        links_of(node)["scene_node"] = index;
        const size_t added = numbers_[index] = glb_.append("nodes", std::move(node));
        if (const auto parent = parents_.find(index); parent != parents_.end()) {
            const size_t above = add(parent->second);
            glb_.json["nodes"][above]["children"].push_back(added);
        }
        return added;
    }

private:
    const Document& document_;
    Glb& glb_;
    std::map<size_t, size_t> parents_;
    std::map<size_t, size_t> numbers_;
};

/// glTF animates weights only on a node whose mesh has that many targets, so this is one point that has them.
size_t add_stand_in_mesh(Glb& glb, const Json& mesh) {
    const Json zero{
        {"POSITION", glb.add(Stream::of(std::vector<float>(3), Component::real, 3), Glb::Use::attribute, "POSITION")}};
    Json stand_in;
    Json& point = stand_in["primitives"][0];
    point["mode"] = 0;
    point["attributes"] = zero;
    point["targets"] = Json(mesh.at("primitives").at(0).at("targets").size(), zero);
    return glb.append("meshes", std::move(stand_in));
}

void link_node(Json& node, Glb& glb, Document& document, const Parts& parts) {
    if (node.contains("mesh")) {
        links_of(node)["mesh"] = parts.meshes[document.index("meshes", node["mesh"])][0].sub_id;
    }
    if (node.contains("skin")) {
        links_of(node)["skin"] = parts.skins[document.index("skins", node["skin"])].sub_id;
    }
    if (node.contains("weights")) {
        links_of(node)["weights"] = node["weights"];
    }
    for (const char* key : {"mesh", "skin", "weights"}) {
        node.erase(key);
    }
    if (constexpr std::string_view instancing = "EXT_mesh_gpu_instancing";
        member(node, "extensions").contains(instancing)) {
        for (Json& number : node["extensions"][instancing].at("attributes")) {
            number = glb.add(read_accessor(document, number), Glb::Use::other);
        }
    }
}

bool is_idle(const Document& document, const Json& target) {
    return !target.contains("node") ||
           (member(target, "path") == "weights" && !document.at("nodes", target.at("node")).contains("mesh"));
}

} // namespace

std::string make_scene(Document& document, const Parts& parts) {
    Glb glb(Glb::start(document));
    for (const char* key : {"scene", "scenes", "cameras", "extensions", "extras"}) {
        glb.json[key] = document.list(key);
    }
    if (const Json& extras = member(document.list("asset"), "extras"); !extras.is_null()) {
        glb.json["asset"]["extras"] = extras;
    }
    for (Json node : document.list("nodes")) {
        link_node(node, glb, document, parts);
        glb.append("nodes", std::move(node));
    }
    return glb.finish();
}

std::string make_skin(Document& document, Json skin) {
    Glb glb(Glb::start(document));
    Skeleton skeleton(document, glb);
    for (Json& joint : skin.at("joints")) {
        joint = skeleton.add(joint);
    }
    if (const auto root = skin.find("skeleton"); root != skin.end()) {
        *root = skeleton.add(*root);
    }
    if (const auto matrices = skin.find("inverseBindMatrices"); matrices != skin.end()) {
        *matrices = glb.add(read_accessor(document, *matrices), Glb::Use::other);
    }
    glb.append("skins", std::move(skin));
    return glb.finish();
}

std::string make_animation(Document& document, Json animation, bool compresses) {
    Glb glb(Glb::start(document), compresses);
    Skeleton skeleton(document, glb);
    for (Json& channel : animation.at("channels")) {
        Json& target = channel.at("target");
        const Json& node = document.at("nodes", target.at("node"));
        const size_t number = skeleton.add(target.at("node"));
        target["node"] = number;
        if (target.at("path") == "weights") {
            glb.json["nodes"][number]["mesh"] = add_stand_in_mesh(glb, document.at("meshes", node.at("mesh")));
        }
    }
    std::map<std::string, size_t> timelines; // most samplers have the same
    for (Json& sampler : animation.at("samplers")) {
        const Stream times = read_accessor(document, sampler.at("input"));
        if (!timelines.contains(times.bytes)) {
            timelines[times.bytes] = glb.add(times, Glb::Use::other, Glb::times);
        }
        sampler["input"] = timelines[times.bytes];
        sampler["output"] = glb.add(read_accessor(document, sampler.at("output")), Glb::Use::other);
    }
    glb.append("animations", std::move(animation));
    return glb.finish();
}

void remove_idle_channels(Document& document) {
    Json kept = Json::array();
    for (Json animation : document.list("animations")) {
        auto& channels = animation["channels"];
        if (!channels.is_null() && std::erase_if(channels.get_ref<Json::array_t&>(), [&](const Json& channel) {
                                       return is_idle(document, channel.at("target"));
                                   }) > 0) {
            document.losses.insert("the channels of the animation '" + animation.value("name", "") +
                                   "' that move no node");
        }
        if (!channels.empty()) {
            kept.push_back(std::move(animation));
        }
    }
    document.json["animations"] = std::move(kept);
}

} // namespace assetninja::model
