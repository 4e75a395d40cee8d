#pragma once

#include "generator/plan/plan.hpp"

namespace assetninja {

/// Gets one builder's plan for one source: from the records, from another platform, from the cache, or from the
/// builder. Threads may call it at once, each for the sources of another path.
class PlanMaker {
public:
    PlanMaker(const ProjectSnapshot& project, SourceDependencies& dependencies, ReplyCache& cache, Planning& planning)
        : project_(project), dependencies_(dependencies), cache_(cache), planning_(planning) {}

    /// Hashes the source if it has a new stat. Returns false if it has gone since the scan.
    bool refresh_snapshot(Source& source);

    /// Sets `is_planned` if the recorded plan is up to date, and otherwise starts to fetch one.
    void check_plan(const Source& source, Assignment& assignment);

    /// Makes a plan if `check_plan` has found none.
    void complete_plan(Source& source, Assignment& assignment);

private:
    std::span<Source> earlier_twins(Source& source);
    bool fits(const Plan* plan, const Source& source, const Assignment& assignment);
    CacheRequest cache_request_of(const Source& source, const Assignment& assignment);
    std::optional<Plan> make_plan(Source& source, Assignment& assignment);
    std::optional<CreateJobsReply> create_jobs(const CacheRequest& work, const Assignment& assignment);
    void disturb(const std::string& file);

    const ProjectSnapshot& project_;
    SourceDependencies& dependencies_;
    ReplyCache& cache_;
    Planning& planning_;
    std::mutex mutex_;
};

} // namespace assetninja
