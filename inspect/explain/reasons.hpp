// Why a job ran, was pruned or would run, as a chain through the jobs before it.
#pragma once

#include "inspect/inspection.hpp"

#include <unordered_set>

namespace assetninja {

/// A link of a chain. The links that follow it with a greater depth are the reasons for it.
struct Reason {
    uint32_t depth = 0;
    const Job* job = nullptr; ///< The job that this is a reason for.
    std::string_view kind;
    std::string text;
    std::string subject; ///< A source path, a setting's key or a builder's name.
    std::optional<SubId> sub_id;
};

using Reasons = std::vector<Reason>;

/// Joins the first few reasons into one line.
std::string summarize(const Reasons& reasons);

class Reasoner {
public:
    /// Without `follows_chains`, it gives only a job's own reasons.
    Reasoner(Inspection& inspection, bool follows_chains) : inspection_(inspection), follows_chains_(follows_chains) {}

    /// Returns the reasons for the job's last good run.
    Reasons why_it_ran(const Job& job) { return trace(job, &Reasoner::add_past); }

    /// The result is empty unless `last_pruned` has a time.
    Reasons why_it_was_pruned(const Job& job) { return trace(job, &Reasoner::add_pruning); }

    /// The result is empty for a current job.
    Reasons why_it_is_pending(const Job& job) { return trace(job, &Reasoner::add_pending); }

    /// Returns the last build that ran one of a current job's prerequisites, if that was after the job's own last run.
    std::optional<int64_t> last_pruned(const Job& job);

private:
    using Adder = void (Reasoner::*)(const Job&, uint32_t depth);

    Reasons trace(const Job& job, Adder add);
    void follow(const Job& job, uint32_t depth, Adder add);
    void add_past(const Job& job, uint32_t depth);
    void add_pruning(const Job& job, uint32_t depth);
    void add_pending(const Job& job, uint32_t depth);
    const Job* add_cause(const Job& job, const Cause& cause, uint32_t depth);
    int64_t last_activity(const Job& job);

    Inspection& inspection_;
    const bool follows_chains_;
    Reasons reasons_;
    std::unordered_set<const Job*> told_;
    std::unordered_map<const Job*, int64_t> activity_;
};

} // namespace assetninja
