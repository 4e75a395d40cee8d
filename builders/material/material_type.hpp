// A .materialtype file. It depends on its shaders' reflections, and not on their code.
#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::material {

void declare_type(sdk::CreateJobs& request);
void build_type(sdk::ProcessJob& request);

} // namespace assetninja::material
