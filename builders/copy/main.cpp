// Ships a source as it is.
#include "builders/stock/stock.hpp"

#include <assetninja/builder.hpp>

namespace {

using namespace assetninja;

void create_jobs(sdk::CreateJobs& request) {
    request.settings.allow_keys({});
    request.jobs.push_back({.products = {{.path = request.source, .type = "file"}}});
}

void process_job(sdk::ProcessJob& request) {
    sdk::copy_bytes(request.file, request.output(0));
}

} // namespace

int main() {
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = create_jobs,
                       .process_job = process_job,
                       .version = stock::version(),
                       .platform_independent = true,
                       .uncached = true});
}
