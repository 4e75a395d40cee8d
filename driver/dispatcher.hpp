#pragma once

#include "driver/job_runner.hpp"
#include "driver/memory_budget.hpp"
#include "generator/manifest/manifest.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <set>

namespace assetninja {

/// Runs the jobs of the edges that Ninja starts, and keeps the verdicts up to date as they end.
///
/// Ninja is trusted with the order, not with the truth. Once a job's prerequisites have ended, its key says whether it
/// must run. If Ninja starts it needlessly, nothing happens. If Ninja prunes it wrongly, it stays stale for the next
/// round. An edge always succeeds, since one failed job must not hold up the others on its edge.
class Dispatcher {
public:
    /// It is called when the edge's jobs have ended, with the text that the edge should print.
    using Done = std::function<void(const std::string&)>;

    Dispatcher(Workspace& workspace, Round& round, bool is_last_round);

    /// Keeps worker threads ready for as long as `run_ninja` takes.
    Exit serve(const std::function<Exit()>& run_ninja);

    /// Queues the jobs of `edge`, and returns without waiting for them. Any thread may call it.
    void start(const Edge& edge, Done done);

    bool was_disturbed() const { return was_disturbed_; }
    bool has_changed_intermediates() const { return has_changed_intermediates_; }

private:
    struct Node {
        size_t unfinished_links = 0;
        std::vector<Job*> dependents;
    };

    /// It is answered when its last job lets go of it, even if that is by an exception.
    struct RunningEdge {
        explicit RunningEdge(Done on_done) : done(std::move(on_done)) {}
        RunningEdge(const RunningEdge&) = delete;
        ~RunningEdge() { done(output); }

        Done done;
        std::string output;
    };

    class JobResources;

    bool is_ready(const Job& job) const;
    void work(uint32_t worker);
    void stop();
    std::string record(Job& job, Outcome outcome, const Timing& timing);
    void finish(Job& job, Verdict verdict);
    Verdict reconsider(const Job& job);

    Workspace& workspace_;
    Graph& graph_;
    SourceDependencies& dependencies_;
    const JobRunner runner_;
    const bool is_last_round_;
    MemoryBudget memory_;

    std::mutex mutex_; ///< It guards the members below, the verdicts and the records.
    std::condition_variable has_work_;
    std::condition_variable twin_ended_;
    std::unordered_map<const Job*, Node> nodes_;
    std::deque<std::pair<Job*, std::shared_ptr<RunningEdge>>> queue_;
    /// A hash for each running job. Jobs that could be twins have the same, so they take turns.
    std::set<Hash> running_;
    std::chrono::steady_clock::time_point last_save_ = std::chrono::steady_clock::now();
    std::vector<Records::SourceKey> unsaved_;
    size_t ready_jobs_ = 0;   ///< The number of jobs that wait only for Ninja or for a core.
    unsigned busy_cores_ = 0; ///< It counts one core for each running job, and those that the jobs have borrowed.
    bool is_over_ = false;
    bool was_disturbed_ = false;
    bool has_changed_intermediates_ = false;
};

} // namespace assetninja
