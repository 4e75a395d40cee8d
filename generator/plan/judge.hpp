#pragma once

#include "generator/plan/graph.hpp"

namespace assetninja {

/// Returns the key that `job` would have if it found the source dependencies `found`. Its inputs count as they are
/// recorded.
JobKey key_of(const Job& job, std::span<const std::string> found, SourceDependencies& dependencies);

/// Gives every job its verdict for this round.
void judge(Graph& graph, SourceDependencies& dependencies, unsigned threads);

/// Returns whether some verdict can be given only after this round's jobs have run.
bool needs_another_round(Graph& graph);

} // namespace assetninja
