// The jobs of a .sprites file, which find the sprites, measure them and lay them out.
#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::atlas {

void declare_layout(sdk::CreateJobs& request);
void run_layout_job(sdk::ProcessJob& request);

} // namespace assetninja::atlas
