// Makes a ZIP file of the assets that a .pack file names, and of all that they need. See contents.hpp.
#include "builders/common/stock.hpp"
#include "builders/pack/archive.hpp"
#include "builders/pack/contents.hpp"
#include "builders/pack/selection.hpp"

namespace {

using namespace assetninja;

bool is_contents(const sdk::Request& request) {
    return request.source.ends_with(pack::Contents::suffix);
}

void create_jobs(sdk::CreateJobs& request) {
    request.settings.allow_keys({});
    is_contents(request) ? pack::declare_archive(request) : pack::declare_selection(request);
}

void process_job(sdk::ProcessJob& request) {
    is_contents(request) ? pack::write_archive(request) : pack::select_members(request);
}

} // namespace

int main() {
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = create_jobs,
                       .process_job = process_job,
                       .version = stock::version() + LIBRARY_VERSIONS});
}
