#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::shader {

/// Decides whether a source is a shader or an include file, and for which API, and declares a job for each variant.
/// Each job has settings of its own, so that an edit to one variant does not rerun the others.
void create_jobs(sdk::CreateJobs& request);

} // namespace assetninja::shader
