// Packs the images that a .sprites file names into pages, and writes a layout that says where each one lies.
//
// Every job reruns if its plan has read a file that changes, so no plan here reads a sprite. The work is cut into jobs
// instead, each of which is pruned if what it gets is unchanged:
//
//     list -> measure (8 shares) -> layout -> one job for each page
//
// The number of pages is known only after the layout, so their jobs belong to an intermediate product of it.
#include "builders/atlas/layout.hpp"
#include "builders/atlas/pages.hpp"
#include "builders/atlas/sprites.hpp"
#include "builders/common/stock.hpp"

namespace {

using namespace assetninja;
using namespace assetninja::atlas;

void create_jobs(sdk::CreateJobs& request) {
    if (request.source.ends_with(PagePlan::suffix)) {
        declare_pages(request);
    } else if (!request.source.ends_with(SpriteList::suffix)) { // A list is only an input of the next job.
        declare_layout(request);
    }
}

void process_job(sdk::ProcessJob& request) {
    request.source.ends_with(PagePlan::suffix) ? paint_page(request) : run_layout_job(request);
}

} // namespace

int main() {
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = create_jobs,
                       .process_job = process_job,
                       .version = stock::version() + LIBRARY_VERSIONS});
}
