#pragma once

#include "node.hpp"

namespace assetninja::loading {

/// Takes the edges from those nodes below `on_cycles` that only other nodes' edges keep alive, so that the stores'
/// next update removes them.
void release_unused_cycles(const Nodes& on_cycles);

} // namespace assetninja::loading
