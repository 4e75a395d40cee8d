#pragma once

#include "generator/graph.hpp"

namespace assetninja {

/// One of `count` parts of a target's jobs, for filling a shared cache from several machines.
struct Shard {
    unsigned number = 1; ///< From 1.
    unsigned count = 1;

    /// From "K/N".
    static Shard parse(const std::string& text);

    /// Skips all but the cacheable jobs of this shard's sources, the jobs that make intermediates, without which no
    /// shard would know its sources, and what those wait for.
    void skip_the_rest(Graph& graph) const;
};

} // namespace assetninja
