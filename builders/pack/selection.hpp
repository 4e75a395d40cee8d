// From a .pack file to its Contents.
#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::pack {

void declare_selection(sdk::CreateJobs& request);
void select_members(sdk::ProcessJob& request);

} // namespace assetninja::pack
