#pragma once

#include "generator/plan/graph.hpp"

namespace assetninja {

/// Gives an error to each job that declares an impossible product: one whose path is not allowed, or whose path, SubId
/// or asset id is already taken.
void find_conflicts(Graph& graph);

} // namespace assetninja
