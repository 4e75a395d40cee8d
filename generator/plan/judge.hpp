#pragma once

#include "generator/plan/key.hpp"

namespace assetninja {

/// Gives every job its verdict for this round.
void judge(Graph& graph, SourceDependencies& dependencies, unsigned threads);

/// Returns whether some verdict can be given only after this round's jobs have run.
bool needs_another_round(Graph& graph);

} // namespace assetninja
