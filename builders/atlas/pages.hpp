// The jobs of a PagePlan, each of which paints one page.
#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::atlas {

void declare_pages(sdk::CreateJobs& request);
void paint_page(sdk::ProcessJob& request);

} // namespace assetninja::atlas
