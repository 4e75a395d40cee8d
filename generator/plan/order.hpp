#pragma once

#include "generator/plan/graph.hpp"

namespace assetninja {

/// Returns the jobs, each after those that it links to. Where a cycle rules that out, its members are marked and given
/// an error with the whole chain. Ninja cannot be left to do this: it skips a cycle in silence.
std::vector<Job*> order_jobs(std::span<Job> jobs);

/// Returns whether the job is quick, judging by its last run or, if it has had none, by the size of its source.
bool is_quick(const Job& job);

/// Sorts the jobs that will start. The slowest come first, counting what waits for them, so that the build does not end
/// on one busy core.
void put_in_starting_order(std::vector<Job*>& jobs);

} // namespace assetninja
