#pragma once

#include "generator/plan/graph.hpp"
#include "generator/plan/plan.hpp"

namespace assetninja {

/// The scope's sources and jobs, worked out from the records and from one state of the files.
struct Round {
    explicit Round(ProjectSnapshot& planned)
        : project(planned), dependencies(project.target, project.records, project.watched),
          cache(project.cache, project.target, dependencies) {}

    Sources& sources() { return planning.sources; }

    /// Returns the request under which a cache knows `job`. Its inputs count as they are recorded.
    CacheRequest cache_request_of(const Job& job);

    ProjectSnapshot& project;
    SourceDependencies dependencies;
    ReplyCache cache;
    /// They are those at the round's start, and the scope may have grown since.
    const std::vector<std::string> examined_paths = project.scope.examined_paths();
    Planning planning;
    std::optional<Graph> graph; ///< There is none if the planning was disturbed.
};

/// What a build does while it plans, and an inspection does not.
struct PlanHooks {
    std::function<void(Planning&)> on_planned = [](Planning&) {};

    /// It is called once the scope has all that its sources mention. It returns whether planning must start over.
    std::function<bool(Round&)> before_judging = [](Round&) { return false; };
};

/// Plans the scope, widens it until nothing outside is affected, and gives every job its verdict.
std::unique_ptr<Round> plan(ProjectSnapshot& project, const PlanHooks& hooks = {});

} // namespace assetninja
