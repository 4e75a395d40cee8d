#pragma once

#include "driver/workspace.hpp"
#include "generator/plan/graph.hpp"
#include "generator/plan/reply_cache.hpp"
#include "generator/project/project_snapshot.hpp"

namespace assetninja {

enum class Next : uint8_t {
    publish, ///< Every job has its final verdict.
    plan,    ///< There is more to do in another round.
    scan     ///< Files have changed under the build.
};

/// Writes the manifest for the jobs that are stale or affected, and has Ninja run it. With none, it starts nothing.
Next emit_and_run(Workspace& workspace, const ProjectSnapshot& project, Graph& graph, SourceDependencies& dependencies,
                  ReplyCache& cache);

} // namespace assetninja
