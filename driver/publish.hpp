#pragma once

#include "driver/workspace.hpp"
#include "generator/graph.hpp"

namespace assetninja {

/// Writes the catalogs and removes the dead products. Returns how many it removed.
size_t publish(Workspace& workspace, Graph& graph);

/// Drops the records that are of no more use, and saves the others. The jobs' pointers to them do not survive it.
void save_records(Workspace& workspace, Graph& graph);

} // namespace assetninja
