// The part of a project that a build has to look at, when files have been edited but none has come or gone.
//
// The build then runs as usual, on those sources alone. That is right as long as each keeps the shape that it has in
// the baseline, since the other sources depend on nothing else of theirs. If one does not, the build takes in the
// whole project after all, and keeps the work that it has done.
#pragma once

#include "generator/project/scan.hpp"

namespace assetninja {

struct Baseline;
class Graph;
class SourceDependencies;
class Sources;

class Focus {
public:
    enum class Role : uint8_t {
        none,
        trusted, ///< Nothing about it has changed. It is there because a suspect needs its records.
        suspect  ///< It has changed, or failed last time, or depends on a suspect.
    };

    /// Nothing if the scan has other paths than the baseline. With `touched`, no other file than those can have changed
    /// since the baseline, and no other is looked at.
    static std::optional<Focus> find(Baseline& baseline, const Target& target, const Scan& scan,
                                     SourceDependencies& dependencies, unsigned threads,
                                     const std::optional<std::vector<std::string>>& touched);

    const Baseline& baseline() const { return *baseline_; }
    bool is_empty() const { return members_.empty(); }

    /// The files among its sources, and the settings files that bear on any of them.
    const Scan& scan() const { return scan_; }

    Role role_of(std::string_view path) const;

    /// The paths of its sources that are not files of the user's.
    std::vector<std::string> other_paths() const;

    /// Whether its sources are all there, in their shapes.
    bool holds(Sources& sources) const;

    /// Brings the baseline up to date with a finished round, but for its `setup`. Returns false if more than the
    /// products' bytes would have to change in the catalogs, or if a source outside has been overtaken.
    bool update_baseline(Graph& graph, SourceDependencies& dependencies) const;

private:
    explicit Focus(Baseline& baseline);

    bool suspect_files(const Scan& scan);
    void suspect_products(const Target& target, unsigned threads);
    void suspect_names(const Target& target, SourceDependencies& dependencies, unsigned threads,
                       const std::optional<std::vector<std::string>>& touched);
    void add_dependents();
    void add_needs();
    void choose_files(const Scan& scan);

    Baseline* baseline_;
    std::vector<Role> roles_;       ///< For each node.
    std::vector<uint32_t> members_; ///< The paths that have one.
    Scan scan_;
};

} // namespace assetninja
