// These functions remove intermediate products. Each returns whether it has removed any, and planning must then start
// over.
#pragma once

#include "driver/workspace.hpp"
#include "generator/plan/graph.hpp"
#include "generator/plan/plan.hpp"

namespace assetninja {

/// Removes the intermediate products that no source declares any more.
bool remove_dead_intermediates(Workspace& workspace, Planning& planning);

/// Removes outdated intermediates when a build is about to fail. Such a file's hints or jobs may be the very thing that
/// keeps it from being made again. A build removes each file at most once.
bool remove_misleading_intermediates(Workspace& workspace, Graph& graph);

} // namespace assetninja
