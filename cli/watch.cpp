#include "watch/watch.hpp"
#include "cli/subcommand.hpp"
#include "core/interrupt.hpp"

namespace assetninja {

void add_watch(Subcommand program) {
    Subcommand command = program.add("watch", "Build, and again whenever a file changes");
    const TargetChoice& targets = command.targets();
    const unsigned& jobs = command.parallel_jobs();
    command.on_run([&] {
        try {
            watch(targets.load_to_build(), jobs);
        } catch (const Error&) {
            if (!is_interrupted()) {
                throw;
            }
        }
        return 0; // Ctrl-C is how it ends
    });
}

} // namespace assetninja
