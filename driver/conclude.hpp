// The end of a build, once every job has its final verdict: the summary, the catalogs, and what the next build starts
// from.
#pragma once

#include "driver/summary.hpp"
#include "driver/workspace.hpp"
#include "generator/state/baseline.hpp"

namespace assetninja {

Summary conclude(Workspace& workspace, const ProjectSnapshot& project, Graph& graph, SourceDependencies& dependencies);

/// For a project with a focus. Returns nothing, having written nothing, if the whole project must be looked at.
std::optional<Summary> conclude_in_focus(Workspace& workspace, const ProjectSnapshot& project, Graph& graph,
                                         SourceDependencies& dependencies);

} // namespace assetninja
