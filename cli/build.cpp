#include "driver/build.hpp"
#include "cli/subcommand.hpp"
#include "inspect/explain/dry_run.hpp"

namespace assetninja {

void add_build(Subcommand program) {
    Subcommand command = program.add("build", "Bring the products up to date");
    const TargetChoice& targets = command.targets();
    const unsigned& jobs = command.parallel_jobs();
    const auto& shard =
        command.option("--shard", "K/N: only fill the cache, with the Kth of N parts", "ASSETNINJA_SHARD");
    const auto& sources = command.arguments("sources", "Only these, and what they need: paths, globs or folders");
    const bool& is_dry = command.flag("-n,--dry-run", "Only say what would run, and why");
    const bool& as_json = command.flag("--json", "With --dry-run: print a JSON list");
    command.require("--dry-run", {"--json"});
    command.exclude("--dry-run", {"--shard"});
    command.exclude("--shard", {"sources"});
    command.on_run([&] {
        if (is_dry) {
            Inspections inspections(targets.load(), jobs);
            return print_dry_run(inspections, sources, as_json) ? 0 : 1;
        }
        if (!sources.empty()) {
            return build_sources(targets.load(), jobs, sources) ? 0 : 1;
        }
        bool succeeded = true;
        for (const Target& target : targets.load()) {
            succeeded = (shard ? build_shard(target, jobs, Shard::parse(*shard)) : build(target, jobs)) && succeeded;
        }
        return succeeded ? 0 : 1;
    });
}

} // namespace assetninja
