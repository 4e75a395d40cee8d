#pragma once

#include "generator/graph.hpp"

#include <assetninja/formats/catalog.hpp>

namespace assetninja {

constexpr std::string_view catalog_name = formats::catalog_file_name;

/// Gives an error to each job with a product that cannot be: its path is not allowed, or its path, its SubId or its
/// asset id is another's too.
void find_conflicts(Graph& graph);

} // namespace assetninja
