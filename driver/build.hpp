#pragma once

#include "driver/selection.hpp"
#include "driver/summary.hpp"
#include "driver/workspace.hpp"

namespace assetninja {

/// Brings a target's products up to date, or those that are selected. Throws if the build as a whole cannot go on.
Summary build(Workspace& workspace, WatchState& state, const Selection& selection = {});

/// Runs one whole build and prints its summary. Returns whether every job has succeeded. It changes the working folder.
bool build(const Target& target, unsigned parallel_jobs, const Selection& selection = {});

} // namespace assetninja
