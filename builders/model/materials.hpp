// The materials have a job of their own, which waits for their textures and so can name those products exactly,
// whichever builder makes them. It works from its parameters, so that an edited texture opens no model.
#pragma once

#include "builders/model/parts.hpp"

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

bool is_embedded(const Json& image);

constexpr std::string_view materials_job = "materials";

/// Adds the job, and a hint for each texture.
void declare_materials(sdk::CreateJobs& request, const Document& document, const Parts& parts);

void write_materials(sdk::ProcessJob& request, const Options& options);

} // namespace assetninja::model
