// Puts what the OBJ and FBX readers have found into a document.
#pragma once

#include "builders/model/document.hpp"
#include "builders/model/import/material.hpp"
#include "builders/model/import/surface.hpp"

namespace assetninja::model {

/// To declare its jobs, the builder needs only the names of a model's parts and what refers to what. That outline has
/// no vertices and no keys, which are nearly all of the work.
enum class Detail { outline, whole };

/// The faces of a mesh that have one material.
struct FaceGroup {
    size_t material = 0; ///< Its number in the document.
    std::vector<Face> faces;
};

class Assembly {
public:
    Assembly(sdk::Request& request, Detail wanted);

    /// Adds an item to a list at the top of the document, and returns its number.
    size_t add(std::string_view list, Json item);

    size_t add_material(const ImportedMaterial& from);

    /// `maker` is null for an outline.
    size_t add_mesh(const std::string& name, std::span<const FaceGroup> groups, PrimitiveMaker* maker);

    /// Returns the number of a new accessor. `owner` is for the message about a value that is not a number.
    size_t add_stream(Stream stream, const std::string& owner);

    /// Refuses a model whose arrays would be past the limit with `bytes` more.
    void check_room(uint64_t bytes) const;

    Document document;
    const Detail detail;

private:
    std::string choose_slot(const TextureMap& map);
    Json use_of(const TextureMap& map);
    size_t add_image(const TextureMap& map);

    uint64_t stream_bytes_ = 0;
    std::map<std::tuple<std::string, std::string, const void*>, size_t> images_; ///< By library, file and content.
    std::map<std::tuple<size_t, bool, bool>, size_t> textures_;                  ///< By image and clamping.
};

} // namespace assetninja::model
