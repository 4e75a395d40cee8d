// Reads the products of the types "model_mesh" and "model_material". A SubId is of the model's own source.
#pragma once

#include <assetninja/readers/accessor.hpp>
#include <assetninja/readers/transform.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace assetninja::readers {

/// With glTF's numbers. The model builder makes lists of strips and fans of triangles.
enum class Topology : std::uint32_t { points, lines, line_loop, line_strip, triangles };

struct Mesh {
    struct Primitive {
        Topology topology = Topology::triangles;
        Accessor indices;      ///< Of 16 or 32 bits, each below the number of vertices.
        Attributes attributes; ///< They are equally long, and one is "POSITION".
        std::vector<Attributes> morph_targets;
        std::optional<std::uint32_t> material; ///< Into `materials`.
        Vector least{};                        ///< The box around the positions, before `dequantize`.
        Vector most{};
    };

    struct MaterialSlot {
        std::string name;         ///< The label of its product, without "material/".
        std::uint32_t sub_id = 0; ///< Of a ModelMaterial.
    };

    std::string name;
    std::vector<Primitive> primitives;
    std::vector<MaterialSlot> materials;
    std::vector<float> morph_weights;
    std::vector<std::uint32_t> lods; ///< SubIds, from the finest.
    Matrix dequantize = identity;    ///< Apply it to the positions, before their node's matrix.
    std::string_view json;           ///< All of the glTF, for what is not above.
};

Read<Mesh> read_mesh(ByteView bytes);

/// A material as a model has it, with glTF's meanings and defaults.
struct ModelMaterial {
    struct TextureLink {
        std::string source;
        std::uint32_t sub_id = 0;
        std::uint32_t uv_set = 0;
    };

    std::string name;
    std::array<float, 4> base_color{1, 1, 1, 1};
    Vector emissive{};
    float metallic = 1;
    float roughness = 1;
    std::string alpha_mode; ///< "OPAQUE", "MASK" or "BLEND".
    float alpha_cutoff = 0.5F;
    bool is_double_sided = false;
    std::map<std::string, TextureLink, std::less<>> textures; ///< By slot, such as "baseColorTexture". Extensions' too.
    std::string_view json; ///< All of the glTF, for samplers and the extensions' values.
};

Read<ModelMaterial> read_model_material(ByteView bytes);

} // namespace assetninja::readers
