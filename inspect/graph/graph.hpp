// assetninja graph
#pragma once

#include "inspect/graph/dependency_graph.hpp"
#include "inspect/printer.hpp"

#include <limits>

namespace assetninja {

enum class GraphFormat : uint8_t { text, dot, json };

struct GraphQuestion {
    std::vector<Subject> subjects; ///< An empty list stands for everything.
    std::vector<Direction> directions;
    uint32_t max_depth = std::numeric_limits<uint32_t>::max();
};

void print_graph(Inspections& inspections, const GraphQuestion& question, GraphFormat format, Printer& printer);

/// Lists the shipped products that are in no pack.
void print_unpacked(Inspections& inspections, bool as_json, Printer& printer);

} // namespace assetninja
