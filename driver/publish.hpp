#pragma once

#include "driver/workspace.hpp"
#include "generator/plan/graph.hpp"

namespace assetninja {

/// Writes the catalogs and removes the dead products. Returns how many it removed.
size_t publish(Workspace& workspace, Graph& graph);

/// Whether the catalogs and the ownership list are as `publish` or `publish_changes` has left them.
bool is_as_published(Workspace& workspace);

/// Puts the new hashes and sizes of this build's products into the catalogs. Returns false, having written nothing, if
/// that would not do.
bool publish_changes(Workspace& workspace, Graph& graph);

/// Keeps the catalog entries of the jobs that have run in this build, in case it ends early.
void note_finished_jobs(Workspace& workspace, Graph& graph);

/// Adds those entries to the catalogs, so that they match the files after a build that has ended early.
void publish_finished_jobs(Workspace& workspace);

/// Drops the records that are of no more use, and saves the others. The jobs' pointers to them do not survive it.
void save_records(Workspace& workspace, Graph& graph);

} // namespace assetninja
