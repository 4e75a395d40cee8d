#include "builders/model/fbx/hierarchy.hpp"

#include <assetninja/diagnostic.hpp>

#include <algorithm>

namespace assetninja::model::fbx {
namespace {

/// What holds for a scale at rest and throughout every clip.
struct ScaleFacts {
    bool is_even = true;
    bool is_never_zero = true;

    void observe(const glm::dvec3& scale) {
        const double allowed = 1e-4 * std::abs(scale.x);
        is_even &= std::abs(scale.y - scale.x) <= allowed && std::abs(scale.z - scale.x) <= allowed;
        is_never_zero &= glm::all(glm::greaterThan(glm::abs(scale), glm::dvec3(1e-6)));
    }
};

ScaleFacts study_scale(const Node& node, const std::deque<Clip>& clips) {
    ScaleFacts facts;
    const glm::dvec3& rest = node.chain.rest.scale;
    facts.observe(rest);
    for (const Clip& clip : clips) {
        if (const Track* track = clip.find(*node.object, "Lcl Scaling")) {
            double before = clip.start;
            for (const Knot& knot : clip.knots_of({&track, 1})) {
                facts.observe(track->value(knot.time, rest));
                facts.observe(track->value(std::lerp(before, knot.time, 0.4), rest));
                before = knot.time;
            }
        }
    }
    return facts;
}

bool is_ever_turned(const Node& node, const std::deque<Clip>& clips) {
    const auto has_rotation_keys = [&](const Clip& clip) { return clip.find(*node.object, "Lcl Rotation") != nullptr; };
    return std::abs(node.chain.pose(node.chain.rest).rotation.w) < 1 - 1e-12 ||
           std::ranges::any_of(clips, has_rotation_keys);
}

/// An FBX camera looks along +x with y up, and a light shines along -y.
std::optional<glm::dquat> aim_of(const Object& node) {
    if (node.part("Geometry") != nullptr) {
        return std::nullopt;
    }
    return node.part("NodeAttribute", "Camera") != nullptr  ? std::optional(from_euler({0, -90, 0}))
           : node.part("NodeAttribute", "Light") != nullptr ? std::optional(from_euler({-90, 0, 0}))
                                                            : std::nullopt;
}

Inheritance inheritance_of(const Object& node) {
    const double type = node.properties["InheritType"].number(1);
    return type == 0   ? Inheritance::scale_on_own_axes
           : type == 2 ? Inheritance::without_parents_scale
                       : Inheritance::whole;
}

} // namespace

Hierarchy::Hierarchy(const File& file, const std::deque<Clip>& clips) : file_(file) {
    add_tree(file.objects.front(), 0, 0);
    const auto is_node = [](const Connection& output) {
        return output.other->kind == "Model" && output.property.empty();
    };
    for (const Object& object : file.objects) {
        // The cameras that are plugged into nothing are MotionBuilder's own views.
        if (object.kind == "Model" && !object.subkind.starts_with("Camera") &&
            std::ranges::none_of(object.outputs, is_node)) {
            add_tree(object, 0, 1);
        }
    }
    for (const Object& object : file.objects) {
        if (object.kind == "Model" && !object.subkind.starts_with("Camera") && !numbers_.contains(&object)) {
            fail_damaged("the node '" + object.name + "' is its own ancestor, or below one that is");
        }
    }
    choose_anchors(clips);
}

void Hierarchy::add_tree(const Object& object, size_t parent, size_t depth) {
    const size_t number = nodes.size();
    if (!numbers_.try_emplace(&object, number).second) {
        for (size_t above = parent; above != 0; above = nodes[above].parent) {
            if (nodes[above].object == &object) {
                fail_damaged("the node '" + object.name + "' is its own ancestor");
            }
        }
        return;
    }
    if (depth > deepest_node) {
        throw Error("the nodes are nested more than the limit of " + std::to_string(deepest_node) + " deep");
    }
    nodes.push_back({.object = &object,
                     .parent = parent,
                     .chain = TransformChain(object.properties),
                     .inheritance = parent == 0 ? Inheritance::whole : inheritance_of(object),
                     .aim = aim_of(object)});
    for (const Object* child : object.parts("Model")) {
        add_tree(*child, number, depth + 1);
    }
}

void Hierarchy::choose_anchors(const std::deque<Clip>& clips) {
    if (std::ranges::all_of(nodes, [](const Node& node) { return node.inheritance == Inheritance::whole; })) {
        return;
    }
    std::vector<ScaleFacts> totals(nodes.size());
    for (size_t number = 1; number < nodes.size(); ++number) {
        Node& node = nodes[number];
        const ScaleFacts& above = totals[node.parent];
        if (node.inheritance == Inheritance::scale_on_own_axes) {
            // An even scale is the same on any axes.
            node.scale_from = node.parent;
            node.inheritance = above.is_even ? Inheritance::whole : node.inheritance;
        } else if (node.inheritance == Inheritance::without_parents_scale) {
            node.scale_from = nodes[node.parent].scale_from;
        }
        if (node.inheritance == Inheritance::whole) {
            node.scale_from.reset();
        }
        totals[number] = study_scale(node, clips);
        if (node.scale_from) {
            totals[number].is_even &= totals[*node.scale_from].is_even;
            totals[number].is_never_zero &= totals[*node.scale_from].is_never_zero;
        }
        if (node.inheritance == Inheritance::whole || (above.is_never_zero && !is_ever_turned(node, clips))) {
            continue;
        }
        for (size_t below = number; nodes[below].inheritance != Inheritance::whole &&
                                    !(totals[node.anchor].is_even && totals[node.anchor].is_never_zero);) {
            below = node.anchor;
            node.anchor = nodes[below].parent;
        }
    }
}

glm::dvec3 Hierarchy::total_scale(size_t number, const Sampler& sampler) const {
    glm::dvec3 scale(1);
    for (std::optional next = number; next; next = nodes[*next].scale_from) {
        scale *= sampler(*next).scale;
    }
    return scale;
}

Pose Hierarchy::pose_under_anchor(size_t number, const Sampler& sampler) const {
    if (nodes[number].inheritance == Inheritance::whole) {
        return nodes[number].chain.pose(sampler(number));
    }
    // Without their scales, the nodes on the way up only turn and move. A parent's scale still stretches the move.
    Pose pose{.scale = total_scale(number, sampler)};
    for (size_t step = number;; step = nodes[step].parent) {
        const Node& node = nodes[step];
        const Pose own = node.chain.pose(sampler(step));
        const glm::dvec3 stretch =
            node.inheritance == Inheritance::whole ? glm::dvec3(1) : total_scale(node.parent, sampler);
        pose.translation = own.translation * stretch + own.rotation * pose.translation;
        pose.rotation = own.rotation * pose.rotation;
        if (node.parent == nodes[number].anchor) {
            return {pose.translation / stretch, pose.rotation, pose.scale / stretch};
        }
    }
}

Pose Hierarchy::pose(size_t number, const Sampler& sampler) const {
    if (number == 0) {
        return axis_conversion(file_.settings);
    }
    const Node& node = nodes[number];
    Pose pose = pose_under_anchor(number, sampler);
    pose.translation *= file_.metres_per_unit;
    if (node.aim) {
        // The aim is a quarter turn, so it only swaps two of the scales.
        const glm::dmat3 axes = glm::mat3_cast(*node.aim);
        const auto along = [&](int axis) { return glm::dot(glm::round(glm::abs(axes[axis])), pose.scale); };
        pose = {pose.translation, pose.rotation * *node.aim, {along(0), along(1), along(2)}};
    }
    if (const auto& aim = nodes[node.anchor].aim) {
        pose = {glm::conjugate(*aim) * pose.translation, glm::conjugate(*aim) * pose.rotation, pose.scale};
    }
    return pose;
}

Pose Hierarchy::rest_pose(size_t number) const {
    return pose(number, [&](size_t node) { return nodes[node].chain.rest; });
}

std::optional<size_t> Hierarchy::number_of(const Object* object) const {
    const auto found = numbers_.find(object);
    return found != numbers_.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace assetninja::model::fbx
