// Reads the products of the types "model_scene", "model_skin" and "model_animation". A SubId is of the model's own
// source, and a node's number counts in its scene product.
#pragma once

#include <assetninja/readers/accessor.hpp>
#include <assetninja/readers/transform.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace assetninja::readers {

struct Scene {
    struct Node {
        std::string name;
        std::optional<std::uint32_t> parent;
        std::vector<std::uint32_t> children;
        Matrix local = identity;
        std::optional<Transform> transform; ///< The parts of `local`, unless the model gave only a matrix.
        std::optional<std::uint32_t> mesh;  ///< A SubId.
        std::optional<std::uint32_t> skin;  ///< A SubId.
        std::vector<float> morph_weights;   ///< If there are any, they replace the mesh's.
        bool is_visible = true;             ///< If not, nothing below it is either.
        Attributes instances;               ///< Those of EXT_mesh_gpu_instancing, equally long.
    };

    std::vector<Node> nodes;          ///< They form trees.
    std::vector<std::uint32_t> roots; ///< Of the default scene, or else of the first, or else of all the nodes.
    std::string_view json;            ///< All of the glTF, for cameras, lights, extras and further scenes.
};

Read<Scene> read_scene(ByteView bytes);

struct PlacedMesh {
    std::uint32_t node = 0;
    std::uint32_t mesh = 0; ///< A SubId.
    Matrix world = identity;
};

/// Each visible mesh below the roots, and each instance of one, with parents before their children.
std::vector<PlacedMesh> place_meshes(const Scene& scene);

struct Skin {
    std::string name;
    std::vector<std::uint32_t> joints;             ///< Nodes.
    std::optional<Accessor> inverse_bind_matrices; ///< At least one for each joint.
};

Read<Skin> read_skin(ByteView bytes);

struct Animation {
    struct Channel {
        std::uint32_t node = 0;
        std::string path;          ///< "translation", "rotation", "scale" or "weights".
        std::string interpolation; ///< "LINEAR", "STEP" or "CUBICSPLINE".
        Accessor times;            ///< In seconds.
        Accessor values;           ///< The same number of them for each time.
    };

    std::string name;
    std::vector<Channel> channels;
};

Read<Animation> read_animation(ByteView bytes);

} // namespace assetninja::readers
