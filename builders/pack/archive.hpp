// From a pack's Contents to its ZIP file.
#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::pack {

void declare_archive(sdk::CreateJobs& request);
void write_archive(sdk::ProcessJob& request);

} // namespace assetninja::pack
