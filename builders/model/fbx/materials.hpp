#pragma once

#include "builders/model/fbx/textures.hpp"

#include <set>

namespace assetninja::model::fbx {

/// Reads the Lambert and Phong materials of the format, and the physical ones that Maya and 3ds Max add to it.
class MaterialReader {
public:
    /// TextureReader explains `source` and `wants_images`.
    MaterialReader(const File& file, std::string source, bool wants_images, std::set<std::string>& losses)
        : file_(file), textures_(file, std::move(source), wants_images), losses_(losses) {}

    /// A texture names its UV set, which is one of `uv_sets`. The result is valid as long as this reader is.
    ImportedMaterial read(const Object& material, std::span<const std::string> uv_sets);

private:
    void add_maps(const Object& object, std::span<const std::string> uv_sets, ImportedMaterial& material);

    const File& file_;
    TextureReader textures_;
    std::set<std::string>& losses_;
};

} // namespace assetninja::model::fbx
