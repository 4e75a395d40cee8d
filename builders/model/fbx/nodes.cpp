#include "builders/model/fbx/nodes.hpp"

#include "builders/model/extensions.hpp"
#include "builders/model/fbx/optics.hpp"

namespace assetninja::model::fbx {
namespace {

/// Maya and 3ds Max mark some of their own bookkeeping as the user's.
bool is_custom(const Property& property) {
    const std::string flags = property.flags();
    const std::string name = property.name();
    return flags.find('U') != std::string::npos && flags.find('H') == std::string::npos && property.size() > 0 &&
           name != "currentUVSet" && name != "lockInfluenceWeights" && !name.starts_with("Maya|") &&
           !name.starts_with("3dsMax|");
}

Json value_of(const Property& property) {
    const std::string type = property.type();
    if (property.value().is_text()) {
        return as_utf8(property.text());
    }
    if (type == "bool" || type == "Bool") {
        return property.flag(false);
    }
    // An enumeration has its names after its value, and a number may have its range there.
    if (type.starts_with("Vector") || type.starts_with("Color")) {
        Json parts;
        for (size_t i = 0; i < property.size(); ++i) {
            parts.push_back(property.number(0, i));
        }
        return parts;
    }
    const bool is_whole = type == "int" || type == "Integer" || type == "enum" || type == "Enum" || type == "Short";
    return is_whole ? Json(property.value().integer) : Json(property.number());
}

void set_pose(const Pose& pose, Json& node) {
    const auto set = [&](const char* key, const auto& value, const auto& usual) {
        for (int i = 0; value != usual && i < value.length(); ++i) {
            if (!std::isfinite(value[i])) {
                fail_damaged("the " + std::string(key) + " of '" + node.value("name", "") + "' is not finite");
            }
            node[key].push_back(value[i]);
        }
    };
    const glm::dquat& turn = pose.rotation;
    set("translation", glm::vec3(pose.translation), glm::vec3(0));
    set("rotation", glm::vec4(turn.x, turn.y, turn.z, turn.w), glm::vec4(0, 0, 0, 1));
    set("scale", glm::vec3(pose.scale), glm::vec3(1));
}

/// The children of such a group are its levels, from the finest. Each threshold lies between two of them.
void add_lod_group(const File& file, const Object& group, size_t levels, Json& node) {
    const Properties& properties = group.properties;
    const bool is_screen_size = properties["ThresholdsUsedAsPercentage"].flag(false);
    Json thresholds = Json::array();
    for (size_t level = 0; level + 1 < levels; ++level) {
        const double threshold = properties["Thresholds|Level" + std::to_string(level)].number();
        thresholds.push_back(threshold * (is_screen_size ? 0.01 : file.metres_per_unit));
    }
    links_of(node)[is_screen_size ? "lod_screen_sizes" : "lod_distances"] = std::move(thresholds);
}

/// Whether each node shows in the artist's program. In Blender, a hidden node does not hide its children.
std::vector<bool> find_shown(const File& file, const Hierarchy& hierarchy) {
    const auto is_hidden_layer = [](const Connection& output) {
        return output.other->subkind == "DisplayLayer" && !output.other->properties["Show"].flag(true);
    };
    std::vector<bool> is_shown(hierarchy.nodes.size(), true);
    std::vector<bool> hides_children(is_shown.size());
    for (size_t number = 1; number < is_shown.size(); ++number) {
        const Node& node = hierarchy.nodes[number];
        const Properties& properties = node.object->properties;
        // Maya hides all the levels of a group but the one that was on screen, which says nothing about them.
        const bool is_level = hierarchy.nodes[node.parent].object->subkind == "LodGroup";
        const bool is_off = (properties["Visibility"].number(1) <= 0 && !is_level) ||
                            (hides_children[node.parent] && properties["Visibility Inheritance"].flag(true));
        hides_children[number] = is_off && !file.is_from_blender;
        is_shown[number] =
            !is_off && properties["Show"].flag(true) && std::ranges::none_of(node.object->outputs, is_hidden_layer);
    }
    return is_shown;
}

/// In glTF a node hides all that is below it. So one that has something to show there must stay visible.
void hide_nodes(const File& file, const Hierarchy& hierarchy, Document& document) {
    const std::vector<bool> is_shown = find_shown(file, hierarchy);
    std::vector<bool> shows_below(is_shown.size());
    std::vector<bool> is_hidden(is_shown.size());
    for (size_t number = is_shown.size() - 1; number > 0; --number) {
        const Node& node = hierarchy.nodes[number];
        const bool has_content = node.object->part("Geometry") != nullptr || node.aim;
        if (!is_shown[number] && shows_below[number] && has_content) {
            document.guesses.insert("'" + node.object->name + "' is hidden, but comes out visible" +
                                    note("glTF cannot hide a node and show its children"));
        }
        is_hidden[number] = !is_shown[number] && !shows_below[number];
        shows_below[node.anchor] = shows_below[node.anchor] || shows_below[number] || (is_shown[number] && has_content);
    }
    std::vector<size_t> children_seen(is_shown.size());
    for (size_t number = 1; number < is_shown.size(); ++number) {
        const Node& node = hierarchy.nodes[number];
        // A game that knows nothing of levels must show only the finest.
        const bool is_coarser =
            hierarchy.nodes[node.parent].object->subkind == "LodGroup" && children_seen[node.parent]++ > 0;
        if (is_coarser || is_hidden[number]) {
            document.json["nodes"][number]["extensions"]["KHR_node_visibility"]["visible"] = false;
        }
    }
}

} // namespace

void add_extras(const Object& object, Json& json) {
    for (const Record* record : object.properties.all_own()) {
        if (const Property property(record); is_custom(property)) {
            json["extras"][as_utf8(property.name())] = value_of(property);
        }
    }
}

void add_nodes(const File& file, const Hierarchy& hierarchy, Assembly& assembly) {
    Document& document = assembly.document;
    for (size_t number = 0; number < hierarchy.nodes.size(); ++number) {
        const Node& node = hierarchy.nodes[number];
        const Object& object = *node.object;
        Json json{{"name", object.name}};
        set_pose(hierarchy.rest_pose(number), json);
        if (const Object* attribute = object.part("NodeAttribute")) {
            add_extras(*attribute, json);
        }
        add_extras(object, json);
        if (const Object* group = object.part("NodeAttribute", "LodGroup")) {
            add_lod_group(file, *group, object.parts("Model").size(), json);
        }
        if (node.aim) {
            add_camera_or_light(file, object, json, assembly);
        }
        assembly.add("nodes", std::move(json));
        if (number != 0) {
            document.json["nodes"][node.anchor]["children"].push_back(number);
        }
        if (node.anchor != node.parent) {
            document.guesses.insert("'" + object.name + "' becomes a child of '" +
                                    hierarchy.nodes[node.anchor].object->name +
                                    "', and keeps its place and its motion" +
                                    note("glTF cannot undo the scale of its parent, which is uneven or zero"));
        }
    }
    hide_nodes(file, hierarchy, document);
}

} // namespace assetninja::model::fbx
