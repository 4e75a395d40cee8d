#pragma once

#include "generator/graph.hpp"

namespace assetninja {

/// The jobs, each after those that it links to. Where a cycle rules that out, its members are marked and given an
/// error with the whole chain. Ninja cannot be left to do this: it skips a cycle in silence.
std::vector<Job*> order_jobs(std::span<Job> jobs);

} // namespace assetninja
