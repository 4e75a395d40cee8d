#include "driver/build.hpp"
#include "cli/subcommands.hpp"

namespace assetninja {

int build_command(const std::vector<Target>& targets, std::optional<unsigned> parallel_jobs) {
    bool succeeded = true;
    for (const Target& target : targets) {
        succeeded = build(target, parallel_jobs ? *parallel_jobs : default_parallel_jobs()) && succeeded;
    }
    return succeeded ? 0 : 1;
}

} // namespace assetninja
