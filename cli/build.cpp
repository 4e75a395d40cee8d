#include "driver/build.hpp"
#include "cli/subcommand.hpp"

namespace assetninja {

void add_build(Subcommand program) {
    Subcommand command = program.add("build", "Bring the products up to date");
    const TargetChoice& targets = command.targets();
    const unsigned& jobs = command.parallel_jobs();
    const auto& shard =
        command.option("--shard", "K/N: only fill the cache, with the Kth of N parts", "ASSETNINJA_SHARD");
    command.on_run([&] {
        bool succeeded = true;
        for (const Target& target : targets.load()) {
            succeeded = (shard ? build_shard(target, jobs, Shard::parse(*shard)) : build(target, jobs)) && succeeded;
        }
        return succeeded ? 0 : 1;
    });
}

} // namespace assetninja
