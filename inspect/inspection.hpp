#pragma once

#include "core/interrupt.hpp"
#include "generator/plan/round.hpp"

#include <deque>

namespace assetninja {

/// How much of a project an inspection needs.
struct Question {
    enum class About : uint8_t {
        everything,
        changes, ///< What the next build would look at.
        /// The changes, and the named sources with all that they need. If a name is not a source's, the whole project
        /// is inspected.
        sources
    };

    About about = About::everything;
    std::vector<std::string> names;
    bool runs_jobs = false; ///< Such an inspection waits for a build that is under way, and builds wait for it.
};

/// A target as a build would find it now: scanned, planned and judged. No job runs and no record is saved, so the next
/// build does and says just what it would have anyway.
class Inspection {
public:
    Inspection(Target inspected, unsigned parallel_jobs, const Question& question);
    Inspection(const Inspection&) = delete;

    const Target& target() const { return target_; }
    unsigned threads() const { return project_->threads; }
    const ProjectSnapshot& project() const { return *project_; }
    Round& round() { return *round_; }
    Sources& sources() { return round_->sources(); }
    Graph& graph() { return *round_->graph; }
    SourceDependencies& dependencies() { return round_->dependencies; }
    CacheRequest cache_request_of(const Job& job) { return round_->cache_request_of(job); }

    /// Returns the local cache alone, because a look-up in a remote one would download from it.
    ReplyCache& cache() { return round_->cache; }

private:
    void find_scope(unsigned parallel_jobs, const Question& question);

    const Target target_;
    std::unique_ptr<File> lock_;
    std::optional<Records> records_;
    std::optional<Cache> cache_;
    WatchState state_;
    std::optional<ProjectSnapshot> project_;
    std::unique_ptr<Round> round_;
};

/// Several targets' inspections, and the handling of Ctrl-C that ends their builders. Unless jobs are to run, it also
/// ends this process at once, even while a pager holds up its output.
class Inspections {
public:
    Inspections(std::vector<Target> targets, unsigned parallel_jobs, const Question& question = {});

    auto begin() { return all_.begin(); }
    auto end() { return all_.end(); }

    /// Returns text such as " (game_assets, mobile)", with as much as it takes to tell apart sources that have the same
    /// path.
    std::string qualify(const Inspection& inspection, const Platform& platform) const;

    void warn_if_outdated();

private:
    InterruptHandler interrupt_handler_;
    std::deque<Inspection> all_;
};

/// Prints a warning on standard error, where it cannot spoil an answer that a script reads.
void warn(const std::string& message);

} // namespace assetninja
