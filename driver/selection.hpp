// A selection limits a build to some of a target's jobs.
#pragma once

#include "generator/plan/graph.hpp"
#include "generator/plan/scope.hpp"

#include <map>

namespace assetninja {

/// The default selection stands for all jobs.
struct Selection {
    std::vector<std::string> names;     ///< The source paths, globs and folders that the scope must have.
    std::function<void(Graph&)> choose; ///< It gives the verdict `skipped` to the judged jobs that are not wanted.

    void add_to(Scope& scope) const {
        std::ranges::for_each(names, [&](const std::string& name) { scope.add_wanted(name); });
    }
};

/// Sources as a user names them: by source path, by glob, or by the path of a file or folder from the working folder.
class NamedSources {
public:
    explicit NamedSources(const std::vector<std::string>& names);

    /// Selects the sources' jobs, and all that those wait for, refer to or make intermediates for. This object must
    /// outlive the result.
    Selection in(const Target& target);

    /// Throws if a name has stood for no source in any of the selections.
    void require_all_found() const;

private:
    std::vector<std::string> names_;
    /// It maps each name that has matched nothing to a note for the error.
    std::map<std::string, std::string> not_found_;
};

/// One of `count` parts of a target's jobs, for filling a shared cache from several machines.
struct Shard {
    unsigned number = 1; ///< It counts from 1.
    unsigned count = 1;

    /// Parses "K/N".
    static Shard parse(const std::string& text);

    /// Selects the cacheable jobs of this shard's sources, the jobs that make intermediates, without which no shard
    /// would know its sources, and what those wait for.
    void operator()(Graph& graph) const;
};

} // namespace assetninja
