// Building only some of a target's jobs.
#pragma once

#include "generator/plan/graph.hpp"

#include <map>

namespace assetninja {

/// Gives the verdict `skipped` to the judged jobs that are not wanted. An empty one stands for all jobs.
using Selection = std::function<void(Graph&)>;

/// Sources as a user names them: by source path, by glob, or by the path of a file or folder from the working folder.
class NamedSources {
public:
    explicit NamedSources(const std::vector<std::string>& names);

    /// Their jobs, and all that those wait for, refer to or make intermediates for. It needs this object.
    Selection in(const Target& target);

    /// Throws if a name has stood for no source in any of the selections.
    void require_all_found() const;

private:
    std::vector<std::string> names_;
    std::map<std::string, std::string> not_found_; ///< With a note on each.
};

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
