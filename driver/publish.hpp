#pragma once

#include "driver/workspace.hpp"
#include "generator/graph.hpp"
#include "generator/plan.hpp"

namespace assetninja {

/// Returns whether there were any. Builders may have seen them, so planning must then start over.
bool remove_dead_intermediates(Workspace& workspace, Planning& planning);

/// Writes the catalogs, removes the dead products and saves the records. Returns how many products it removed. The
/// jobs' pointers to their records do not survive it.
size_t publish(Workspace& workspace, Graph& graph);

} // namespace assetninja
