#include "builders/model/fbx/skins.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <numeric>

namespace assetninja::model::fbx {
namespace {

constexpr size_t most_influences = 32;

struct Influence {
    uint32_t point = 0;
    uint16_t joint = 0;
    float weight = 0;
};

void add_influences(const Object& cluster, uint16_t joint, size_t points, std::vector<Influence>& influences) {
    const std::vector indices = cluster["Indexes"].numbers<int32_t>();
    const std::vector weights = cluster["Weights"].numbers<float>();
    for (size_t i = 0; i < std::min(indices.size(), weights.size()); ++i) {
        if (static_cast<size_t>(indices[i]) < points && weights[i] > 0 && std::isfinite(weights[i])) {
            influences.push_back({static_cast<uint32_t>(indices[i]), joint, weights[i]});
        }
    }
}

/// Calls `use` with the influences of each point that has any. They are sorted by point.
void for_each_point(std::span<Influence> influences, auto use) {
    for (auto first = influences.begin(); first != influences.end();) {
        const auto last = std::find_if(first, influences.end(), [&](auto& in) { return in.point != first->point; });
        use(std::span(first, last));
        first = last;
    }
}

/// Sorts them by point and then by falling weight, with one for each joint. Returns the most that a point has.
size_t arrange(std::vector<Influence>& influences) {
    std::ranges::stable_sort(influences, {}, [](const Influence& in) { return std::pair(in.point, in.joint); });
    for (size_t i = 1; i < influences.size(); ++i) {
        if (influences[i].point == influences[i - 1].point && influences[i].joint == influences[i - 1].joint) {
            influences[i].weight += std::exchange(influences[i - 1].weight, 0.0F);
        }
    }
    std::erase_if(influences, [](const Influence& in) { return in.weight == 0; });
    size_t most = 0;
    for_each_point(influences, [&](std::span<Influence> own) {
        std::ranges::sort(own, {}, [](const Influence& in) { return std::pair(-in.weight, in.joint); });
        most = std::max(most, own.size());
    });
    return most;
}

/// Adds `sets` pairs of attributes, of four influences each.
void add_weights(std::span<Influence> influences, size_t sets, Surface& surface) {
    const size_t size = 4 * surface.points.size();
    std::vector joints(sets, std::vector<uint16_t>(size));
    std::vector weights(sets, std::vector<float>(size));
    for_each_point(influences, [&](std::span<Influence> own) {
        own = own.first(std::min(own.size(), 4 * sets));
        const double sum =
            std::accumulate(own.begin(), own.end(), 0.0, [](double s, auto& in) { return s + in.weight; });
        for (size_t i = 0; i < own.size(); ++i) {
            const size_t place = size_t{4} * own[i].point + i % 4;
            joints[i / 4][place] = own[i].joint;
            weights[i / 4][place] = static_cast<float>(own[i].weight / sum);
        }
    });
    for (size_t set = 0; set < sets; ++set) {
        surface.by_point["JOINTS_" + std::to_string(set)] = Stream::of(joints[set], Component::uint16, 4);
        surface.by_point["WEIGHTS_" + std::to_string(set)] = Stream::of(weights[set], Component::real, 4);
    }
}

bool uses_dual_quaternions(const Object& skin) {
    const std::string_view type = skin["SkinningType"].field().bytes;
    return type == "DualQuaternion" || (type == "Blend" && std::ranges::any_of(skin["BlendWeights"].numbers<float>(),
                                                                               [](float w) { return w > 0; }));
}

} // namespace

uint16_t Skins::Skin::add(const Joint& joint) {
    const auto [known, is_new] = places.try_emplace(joint.node, static_cast<uint16_t>(joints.size()));
    if (is_new && joints.size() == UINT16_MAX) {
        throw Error("a skin has more than the limit of " + std::to_string(UINT16_MAX) + " joints");
    }
    if (is_new) {
        joints.push_back(joint);
    }
    return known->second;
}

Skins::Joint Skins::read_joint(const Object& cluster, size_t bone) const {
    // Whatever the SDK's manual says of it, in a file this matrix leads from the mesh's node to the bone.
    const std::vector numbers = cluster["Transform"].numbers<double>();
    glm::dmat4 matrix = numbers.size() == 16 ? glm::make_mat4(numbers.data()) : glm::dmat4(1);
    for (int column = 0; column < 3; ++column) {
        matrix[column].w = 0;
    }
    matrix[3] = glm::dvec4(glm::dvec3(matrix[3]) * file_.metres_per_unit, 1);
    if (const auto& aim = hierarchy_.nodes[bone].aim) {
        matrix = glm::mat4_cast(glm::conjugate(*aim)) * matrix;
    }
    return {bone, glm::mat4(matrix)};
}

size_t Skins::choose_skin(std::span<const Joint> joints) {
    for (size_t number = 0; number < skins_.size(); ++number) {
        const Skin& skin = skins_[number];
        const auto is_shared = [&](const Joint& joint) { return skin.bones.contains(joint.node); };
        const auto differs = [&](const Joint& joint) {
            return is_shared(joint) ? skin.joints[skin.places.at(joint.node)].inverse_bind != joint.inverse_bind
                                    : skin.meshes.contains(joint.node);
        };
        if (std::ranges::any_of(joints, is_shared) && std::ranges::none_of(joints, differs)) {
            return number;
        }
    }
    skins_.emplace_back();
    return skins_.size() - 1;
}

std::optional<size_t> Skins::bind(const Object& geometry, size_t node, Surface* surface, const std::string& what) {
    std::set<std::string>& losses = assembly_.document.losses;
    std::vector<const Object*> clusters;
    std::vector<Joint> joints;
    for (const Object* deformer : geometry.parts("Deformer", "Skin")) {
        if (!joints.empty()) {
            losses.insert("the further skins of " + what);
            break;
        }
        if (uses_dual_quaternions(*deformer)) {
            losses.insert("the dual quaternion skinning of " + what + note("glTF blends a skin's matrices linearly"));
        }
        for (const Object* cluster : deformer->parts("Deformer", "Cluster")) {
            if (const auto bone = hierarchy_.number_of(cluster->part("Model"))) {
                clusters.push_back(cluster);
                joints.push_back(read_joint(*cluster, *bone));
            } else if ((*cluster)["Indexes"]) {
                losses.insert("the weights of " + what + " for a bone that is not in the file");
            }
        }
    }
    if (joints.empty()) {
        return std::nullopt;
    }
    const size_t number = choose_skin(joints);
    Skin& skin = skins_[number];
    skin.meshes.insert(node);
    std::vector<Influence> influences;
    for (size_t i = 0; i < joints.size(); ++i) {
        const uint16_t place = skin.add(joints[i]);
        skin.bones.insert(joints[i].node);
        if (surface != nullptr) {
            add_influences(*clusters[i], place, surface->points.size(), influences);
        }
    }
    if (surface == nullptr) {
        return number;
    }

    // A point without weights follows the mesh's own node, which so becomes a joint.
    std::vector<bool> is_held(surface->points.size());
    for (const Influence& influence : influences) {
        is_held[influence.point] = true;
    }
    for (const uint32_t point : surface->corners) {
        if (!is_held[point]) {
            is_held[point] = true;
            influences.push_back({point, skin.add({node}), 1});
        }
    }
    const size_t most = arrange(influences);
    if (most > most_influences) {
        losses.insert("the weights of " + what + " past the " + std::to_string(most_influences) +
                      " largest of a vertex");
    }
    add_weights(influences, (std::min(most, most_influences) + 3) / 4, *surface);
    return number;
}

void Skins::finish() {
    for (const Skin& skin : skins_) {
        Json json;
        std::vector<glm::mat4> matrices;
        for (const Joint& joint : skin.joints) {
            json["joints"].push_back(joint.node);
            matrices.push_back(joint.inverse_bind);
        }
        json["inverseBindMatrices"] = assembly_.add_stream(Stream::of(matrices, Component::real, 16), "a skin");
        assembly_.add("skins", std::move(json));
    }
}

} // namespace assetninja::model::fbx
