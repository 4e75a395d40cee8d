// Removing intermediates. Each function returns whether it has removed any, and planning must then start over.
#pragma once

#include "driver/workspace.hpp"
#include "generator/plan/graph.hpp"
#include "generator/plan/plan.hpp"

namespace assetninja {

/// Removes the intermediate products that no source declares any more.
bool remove_dead_intermediates(Workspace& workspace, Planning& planning);

/// For a build that is about to fail. What an outdated intermediate says, through its hints or its own jobs, may be
/// the very thing that keeps it from being made again. Each is removed once in a build at most.
bool remove_misleading_intermediates(Workspace& workspace, Graph& graph);

} // namespace assetninja
