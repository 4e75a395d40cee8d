// Skins. An FBX skin has a cluster for each bone, which lists the points that the bone moves.
#pragma once

#include "builders/model/fbx/hierarchy.hpp"
#include "builders/model/import/assembly.hpp"

namespace assetninja::model::fbx {

/// The skins of a file. Meshes share one if they have a bone in common and were bound in the same pose.
class Skins {
public:
    Skins(const File& file, const Hierarchy& hierarchy, Assembly& assembly)
        : file_(file), hierarchy_(hierarchy), assembly_(assembly) {}

    /// Returns the number of the skin for `geometry` on the node `node`, or nothing if it has no bones. It gives
    /// `surface` its joints and weights, unless that is null.
    std::optional<size_t> bind(const Object& geometry, size_t node, Surface* surface, const std::string& what);

    /// Adds them all to the document.
    void finish();

private:
    struct Joint {
        size_t node = 0;
        glm::mat4 inverse_bind{1};
    };

    struct Skin {
        std::vector<Joint> joints;
        std::map<size_t, uint16_t> places; ///< By node.
        std::set<size_t> meshes;           ///< Their nodes may become joints too.
        std::set<size_t> bones;            ///< The other joints only hold the points that have no weights.

        uint16_t add(const Joint& joint);
    };

    Joint read_joint(const Object& cluster, size_t bone) const;
    size_t choose_skin(std::span<const Joint> joints);

    const File& file_;
    const Hierarchy& hierarchy_;
    Assembly& assembly_;
    std::vector<Skin> skins_;
};

} // namespace assetninja::model::fbx
