// A .sprites file, or the plan of the pages that is made from one.
#include "builders/atlas/layout.hpp"
#include "builders/atlas/pages.hpp"
#include "builders/atlas/sprites.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    sdk::CreateJobs request{make_request("ui/a.sprites", bytes)};
    if (bytes.starts_with(atlas::PagePlan::magic)) {
        return atlas::declare_pages(request);
    }
    atlas::declare_layout(request);
    sdk::ProcessJob list = make_job_request(request, request.jobs.at(0));
    atlas::run_layout_job(list);
}

} // namespace assetninja
