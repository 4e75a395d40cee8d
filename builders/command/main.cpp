// The builder behind add_asset_command: it runs another program once for each job.
#include "builders/command/jobs.hpp"
#include "builders/common/stock.hpp"

#include <cstdio>

int main(int argc, char** argv) try {
    using namespace assetninja;
    const command::Recipe recipe = command::read_recipe({argv + 1, argv + argc});
    return sdk::serve({.patterns = command::list_patterns(recipe),
                       .create_jobs = [&](sdk::CreateJobs& request) { command::declare_job(recipe, request); },
                       .process_job = [&](sdk::ProcessJob& request) { command::run_job(recipe, request); },
                       .version = stock::version(),
                       .platform_independent = !recipe.uses("PLATFORM"),
                       .once = recipe.patterns.empty()});
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
}
