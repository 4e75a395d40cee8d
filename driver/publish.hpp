#pragma once

#include "driver/workspace.hpp"
#include "generator/graph.hpp"

namespace assetninja {

/// Writes the catalogs, removes the dead products and saves the records. Returns how many products it removed. The
/// jobs' pointers to their records do not survive it.
size_t publish(Workspace& workspace, Graph& graph);

} // namespace assetninja
