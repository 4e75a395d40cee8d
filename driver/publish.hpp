#pragma once

#include "driver/workspace.hpp"
#include "generator/plan/graph.hpp"

namespace assetninja {

/// Writes the catalogs and removes the dead products. Returns how many it removed.
size_t publish(Workspace& workspace, Graph& graph);

/// Whether the catalogs and the ownership list are as `publish` or `publish_changes` has left them.
bool is_as_published(Workspace& workspace);

/// Spares a build with a focus the reading of the ownership list, as long as the products are as they were published.
void vouch_for_products(Workspace& workspace, Sources& sources);

/// Puts the new hashes and sizes of this build's products into the catalogs. Returns false, having written nothing, if
/// that would not do.
bool publish_changes(Workspace& workspace, Graph& graph);

/// Drops the records that are of no more use, and saves the others. The jobs' pointers to them do not survive it.
void save_records(Workspace& workspace, Graph& graph);

} // namespace assetninja
