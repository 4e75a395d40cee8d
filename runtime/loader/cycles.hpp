#pragma once

#include "node.hpp"

namespace assetninja::loading {

/// A node that may be gone by now.
struct Released {
    NodeTable* table = nullptr;
    AnyId id;
};

/// Finds the cycles at or below `on_cycles` that nothing else keeps alive, and takes away the edges and the assets that
/// hold them together, so that the stores' next update removes the rest.
std::vector<Released> release_unused_cycles(const Nodes& on_cycles);

} // namespace assetninja::loading
