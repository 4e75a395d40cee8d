#include "generator/plan/round.hpp"

#include "generator/plan/judge.hpp"

#include <algorithm>

namespace assetninja {

CacheRequest Round::cache_request_of(const Job& job) {
    const bool is_movable = !job.declared->movable_parameters.text().empty();
    const JobKey key = key_of(job, {}, dependencies, is_movable ? std::optional(Cause::Kind::path) : std::nullopt);
    return {key.hash, *job.source, job.builder(), is_movable};
}

std::unique_ptr<Round> plan(ProjectSnapshot& project, const PlanHooks& hooks) {
    std::ranges::for_each(project.builders, &Builder::retire_outdated_processes);
    while (true) {
        project.catch_up_with_scope();
        auto round = std::make_unique<Round>(project);
        round->planning = plan_sources(project, round->dependencies, round->cache);
        hooks.on_planned(round->planning);
        if (round->planning.is_disturbed) {
            return round;
        }
        round->graph.emplace(project.target, round->sources());
        if (project.scope.add_mentioned(round->sources(), round->dependencies) || hooks.before_judging(*round)) {
            continue;
        }
        judge(*round->graph, round->dependencies, project.threads);
        if (!project.scope.add_affected(round->sources())) {
            return round;
        }
    }
}

} // namespace assetninja
