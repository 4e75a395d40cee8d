// Ships a source as it is, with its executable bit.
#include "builders/common/stock.hpp"

#include <assetninja/builder.hpp>

namespace {

using namespace assetninja;

void create_jobs(sdk::CreateJobs& request) {
    request.settings.allow_keys({});
    request.jobs.push_back({.products = {{.path = request.source, .type = "file"}}});
}

void process_job(sdk::ProcessJob& request) {
    sdk::copy_bytes(request.file, request.output(0));
    using std::filesystem::perms;
    const perms executable = std::filesystem::status(request.file).permissions() &
                             (perms::owner_exec | perms::group_exec | perms::others_exec);
    if (executable != perms::none) {
        std::filesystem::permissions(request.output(0), executable, std::filesystem::perm_options::add);
    }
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
