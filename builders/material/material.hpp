// A .material file. It depends on its type's layout, and not on the type's defaults or shaders.
#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::material {

void declare_material(sdk::CreateJobs& request);
void build_material(sdk::ProcessJob& request);

} // namespace assetninja::material
