// The transform of an FBX node, which is a chain of eleven steps. They always come to a scale, a rotation and a
// translation in that order, which is what a glTF node has.
#pragma once

#include "builders/model/fbx/objects.hpp"

#include <glm/gtc/quaternion.hpp>

namespace assetninja::model::fbx {

struct Pose {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};

    glm::dmat4 matrix() const;
};

/// The axes that Euler angles turn about, the first turn first.
using RotationOrder = glm::ivec3;
constexpr RotationOrder xyz_order{0, 1, 2};

glm::dquat from_euler(const glm::dvec3& degrees, const RotationOrder& order = xyz_order);
glm::dvec3 to_euler(const glm::dquat& rotation, const RotationOrder& order);

/// The values of the three properties that animations move.
struct LocalValues {
    glm::dvec3 translation;
    glm::dvec3 rotation;
    glm::dvec3 scale;
};

struct TransformChain {
    explicit TransformChain(const Properties& properties);

    /// The translation is in the file's units.
    Pose pose(const LocalValues& values) const;

    /// Whether a rotation or a scale moves the node's origin.
    bool has_pivots() const;

    LocalValues rest;
    RotationOrder order = xyz_order;
    glm::dquat pre_rotation{1, 0, 0, 0};
    glm::dquat post_rotation{1, 0, 0, 0};
    glm::dvec3 rotation_offset;
    glm::dvec3 rotation_pivot;
    glm::dvec3 scaling_offset;
    glm::dvec3 scaling_pivot;
};

/// This moves a node's own geometry, and not its children.
Pose geometric_transform(const Properties& properties);

/// Turns the axes that a file says point right, up and to the front into glTF's x, y and z.
Pose axis_conversion(const Properties& settings);

} // namespace assetninja::model::fbx
