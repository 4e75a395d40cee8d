#pragma once

#include "core/interrupt.hpp"
#include "generator/plan/graph.hpp"
#include "generator/plan/plan.hpp"

#include <deque>

namespace assetninja {

/// A target as a build would find it now: scanned, planned and judged. No job runs and no record is saved, so the next
/// build does and says just what it would have anyway. Builds of the target wait while it lives.
class Inspection {
public:
    Inspection(Target inspected, unsigned parallel_jobs);
    Inspection(const Inspection&) = delete;

    const Target& target() const { return target_; }
    unsigned threads() const { return project_->threads; }
    const ProjectSnapshot& project() const { return *project_; }
    Sources& sources() { return planning_.sources; }
    Graph& graph() { return *graph_; }
    SourceDependencies& dependencies() { return *dependencies_; }

    /// The local cache alone, since to look into a remote one is to download from it.
    ReplyCache& cache() { return *replies_; }

    /// What a cache knows `job` by. Its inputs count as they are recorded.
    CacheRequest cache_request_of(const Job& job);

    /// In the order in which they apply.
    void for_each_hint(const std::function<void(const Source& giver, const Hint&, const Source& taker)>& visit);

private:
    const Target target_;
    std::unique_ptr<File> lock_;
    Records records_;
    std::optional<Cache> cache_;
    Scan scan_;
    std::vector<Builder> builders_;
    std::optional<ProjectSnapshot> project_;
    std::optional<SourceDependencies> dependencies_;
    std::optional<ReplyCache> replies_;
    Planning planning_;
    std::optional<Graph> graph_;
};

/// Several targets' inspections, and the handling of Ctrl-C that ends their builders.
class Inspections {
public:
    Inspections(std::vector<Target> targets, unsigned parallel_jobs);

    auto begin() { return all_.begin(); }
    auto end() { return all_.end(); }

    /// Such as " (game_assets, mobile)": as much as it takes to tell a source from its namesakes.
    std::string qualify(const Inspection& inspection, const Platform& platform) const;

    void warn_if_outdated();

private:
    InterruptHandler interrupt_handler_;
    std::deque<Inspection> all_;
};

/// On standard error, where it cannot spoil an answer that a script reads.
void warn(const std::string& message);

} // namespace assetninja
