#pragma once

#include "builders/model/document.hpp"

namespace assetninja::model {

/// A place where a material uses a texture.
struct Slot {
    std::string key; ///< Such as "normalTexture".
    Json::json_pointer place;
    size_t texture = 0;
    size_t image = 0;

    bool is_normal_map() const { return key == "normalTexture" || key.ends_with("NormalTexture"); }
};

std::vector<Slot> list_slots(const Document& document, const Json& material);

/// glTF allows a texture with no image, which is also what is left of one whose image was in an unknown extension.
void remove_empty_slots(Document& document);

} // namespace assetninja::model
