#pragma once

#include "generator/plan/project_snapshot.hpp"
#include "generator/plan/sources.hpp"

namespace assetninja {

/// Past this depth, a chain of intermediate products is taken for a loop.
constexpr uint32_t max_intermediate_depth = 1000;

/// Follows the intermediate products that the user's files lead to. Adds those that are not built yet as expected
/// sources, and drops those on disk that nothing leads to any more.
void trace_intermediates(Sources& sources, const ProjectSnapshot& project);

} // namespace assetninja
