// Building only some of a target's jobs.
#pragma once

#include "generator/graph.hpp"

#include <map>

namespace assetninja {

/// Gives the verdict `skipped` to the judged jobs that are not wanted. An empty one stands for all jobs.
using Selection = std::function<void(Graph&)>;

/// The jobs of the sources that `names` stand for, and all that those wait for, refer to or make intermediates for. A
/// name is a source path, a glob, a folder of sources, or the path of such a file or folder from the working folder.
/// Takes those that stand for any out of `unmatched`, and gives the others a note there.
Selection select_sources(const Target& target, const std::vector<std::string>& names,
                         std::map<std::string, std::string>& unmatched);

/// One of `count` parts of a target's jobs, for filling a shared cache from several machines.
struct Shard {
    unsigned number = 1; ///< From 1.
    unsigned count = 1;

    /// From "K/N".
    static Shard parse(const std::string& text);

    /// Selects the cacheable jobs of this shard's sources, the jobs that make intermediates, without which no shard
    /// would know its sources, and what those wait for.
    void operator()(Graph& graph) const;
};

} // namespace assetninja
