#pragma once

#include "builders/model/fbx/objects.hpp"
#include "builders/model/import/material.hpp"

#include <map>
#include <span>

namespace assetninja::model::fbx {

bool is_texture(const Connection& input);

/// Finds the image of a texture, which may be embedded, and how it lies on the surface.
class TextureReader {
public:
    /// `source` is the file's source path. With `wants_images`, the maps get the bytes of embedded images. Without it,
    /// their content only tells one image from another.
    TextureReader(const File& file, std::string source, bool wants_images);

    /// Returns nothing if the texture leads to no image. The result is valid as long as this reader is.
    std::optional<TextureMap> read(const Object& input, std::span<const std::string> uv_sets);

private:
    std::string_view content_of(const Object& texture, const std::string& file);

    const File& file_;
    std::string source_;
    bool wants_images_;
    std::map<std::string, const Record*> contents_; ///< By file name. Of several copies, only one has the bytes.
    std::map<const Record*, std::string> decoded_;
};

} // namespace assetninja::model::fbx
