#pragma once

#include "generator/plan/graph.hpp"

namespace assetninja {

/// Gives an error to each job with a product that cannot be: its path is not allowed, or its path, its SubId or its
/// asset id is another's too.
void find_conflicts(Graph& graph);

} // namespace assetninja
