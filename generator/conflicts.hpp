#pragma once

#include "generator/graph.hpp"

namespace assetninja {

constexpr std::string_view catalog_name = "assets.catalog";

/// Gives an error to each job with a product that cannot be: its path is not allowed, or its path, its SubId or its
/// asset id is another's too.
void find_conflicts(Graph& graph);

} // namespace assetninja
