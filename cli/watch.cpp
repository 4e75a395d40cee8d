#include "driver/watch.hpp"
#include "cli/subcommand.hpp"

namespace assetninja {

void add_watch(Subcommand program) {
    Subcommand command = program.add("watch", "Build, and again whenever a file changes");
    const TargetChoice& targets = command.targets();
    const unsigned& jobs = command.parallel_jobs();
    command.on_run([&] {
        watch(targets.load(), jobs);
        return 0;
    });
}

} // namespace assetninja
