#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::model {

void declare_jobs(sdk::CreateJobs& request);
void run_job(sdk::ProcessJob& request);

} // namespace assetninja::model
