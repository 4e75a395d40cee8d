#pragma once

#include "generator/plan/sources.hpp"
#include "generator/project/project_snapshot.hpp"

namespace assetninja {

/// Past this depth, a chain of intermediate products is taken for a loop.
constexpr uint32_t max_intermediate_depth = 1000;

/// Follows the intermediate products that the user's files lead to. Adds those that are not built yet as expected
/// sources, and drops those on disk that nothing leads to any more.
void trace_intermediates(Sources& sources, const ProjectSnapshot& project, Records& records);

} // namespace assetninja
