#pragma once

#include "builders/model/fbx/objects.hpp"
#include "builders/model/import/material.hpp"

#include <map>
#include <set>
#include <span>

namespace assetninja::model::fbx {

/// Reads the Lambert and Phong materials of the format, and the physical ones that Maya and 3ds Max add to it.
class MaterialReader {
public:
    /// `source` is the file's source path. With `wants_images`, the maps get the bytes of embedded images. Without it,
    /// their content only tells one image from another.
    MaterialReader(const File& file, std::string source, bool wants_images, std::set<std::string>& losses);

    /// A texture names its UV set, which is one of `uv_sets`. The result is valid as long as this reader is.
    ImportedMaterial read(const Object& material, std::span<const std::string> uv_sets);

private:
    void add_maps(const Object& object, std::span<const std::string> uv_sets, ImportedMaterial& material);
    std::optional<TextureMap> read_map(const Object& input, std::span<const std::string> uv_sets);
    std::string_view content_of(const Object& texture, const std::string& file);

    const File& file_;
    std::string source_;
    bool wants_images_;
    std::set<std::string>& losses_;
    std::map<std::string, const Record*> contents_; ///< By file name. Of several copies, only one has the bytes.
    std::map<const Record*, std::string> decoded_;
};

} // namespace assetninja::model::fbx
