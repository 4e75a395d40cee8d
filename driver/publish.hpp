// The end of a build: the catalogs, the dead products, and what the next build starts from.
#pragma once

#include "driver/summary.hpp"
#include "driver/workspace.hpp"

namespace assetninja {

/// Ends a build. Call it once every job has its final verdict.
Summary publish(Workspace& workspace, Round& round);

/// Keeps the round's catalogs, in case the build ends early.
void note_finished_jobs(Workspace& workspace, Round& round);

/// Writes those catalogs, so that they match the files after a build that has ended early.
void publish_finished_jobs(Workspace& workspace);

} // namespace assetninja
