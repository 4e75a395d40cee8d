// The nodes of an FBX file as a tree of glTF nodes, one for one.
//
// A glTF node always takes over all of its parent's transform. An FBX node may leave out the parent's scale, or apply
// it along its own axes. Dividing by that scale gives the same result, unless it is uneven and the node is turned: then
// the node would need a shear. Such a node is hung from the nearest ancestor from which it needs none.
#pragma once

#include "builders/model/fbx/clip.hpp"

#include <functional>

namespace assetninja::model::fbx {

constexpr size_t deepest_node = 1000;

enum class Inheritance { whole, scale_on_own_axes, without_parents_scale };

struct Node {
    const Object* object = nullptr;
    size_t parent = 0; ///< In the file. The root is its own parent.
    TransformChain chain;
    Inheritance inheritance = Inheritance::whole;
    size_t anchor = parent;           ///< Its parent in the products.
    std::optional<size_t> scale_from; ///< The node whose total scale multiplies its own.

    /// Turns the axes of a glTF camera or light, which looks along -z, into the node's.
    std::optional<glm::dquat> aim;
};

class Hierarchy {
public:
    Hierarchy(const File& file, const std::deque<Clip>& clips);

    /// Gives the values of a node's properties.
    using Sampler = std::function<LocalValues(size_t node)>;

    /// Relative to the node's anchor, in metres.
    Pose pose(size_t number, const Sampler& sampler) const;
    Pose rest_pose(size_t number) const;

    /// Returns nothing for an object that is not in the tree.
    std::optional<size_t> number_of(const Object* object) const;

    std::vector<Node> nodes; ///< The root is the first, and a parent comes before its children.

private:
    void add_tree(const Object& object, size_t parent, size_t depth);
    void choose_anchors(const std::deque<Clip>& clips);
    glm::dvec3 total_scale(size_t number, const Sampler& sampler) const;
    Pose pose_under_anchor(size_t number, const Sampler& sampler) const;

    const File& file_;
    std::unordered_map<const Object*, size_t> numbers_;
};

} // namespace assetninja::model::fbx
