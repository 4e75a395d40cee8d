#include "driver/build.hpp"
#include "cli/subcommands.hpp"

namespace assetninja {

int build_command(const std::vector<Target>& targets, std::optional<unsigned> parallel_jobs,
                  const std::optional<std::string>& shard) {
    const unsigned jobs = parallel_jobs ? *parallel_jobs : default_parallel_jobs();
    bool succeeded = true;
    for (const Target& target : targets) {
        succeeded = (shard ? build_shard(target, jobs, Shard::parse(*shard)) : build(target, jobs)) && succeeded;
    }
    return succeeded ? 0 : 1;
}

} // namespace assetninja
