// The materials have a job of their own, which waits for their textures and so can name those products exactly,
// whichever builder makes them. It works from its parameters, so that an edited texture opens no model.
#pragma once

#include "builders/model/parts.hpp"
#include "builders/model/slots.hpp"

namespace assetninja::model {

bool is_embedded(const Json& image);

constexpr std::string_view materials_job = "materials";

/// Adds the job, and a hint for each texture.
void declare_materials(sdk::CreateJobs& request, const Document& document, const Parts& parts);

void write_materials(sdk::ProcessJob& request, const Options& options);

} // namespace assetninja::model
