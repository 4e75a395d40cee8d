#include "generator/plan/order.hpp"

#include <algorithm>
#include <unordered_map>

namespace assetninja {
namespace {

struct Visit {
    Job* job;
    size_t next_link = 0;
};

void report_cycle(std::span<const Visit> cycle) {
    std::string chain;
    for (const Visit& member : cycle) {
        chain += member.job->describe() + " -> ";
        member.job->is_in_cycle = true;
    }
    Job& first = *cycle.front().job;
    first.add_error("these jobs depend on each other in a cycle: " + chain + first.describe() +
                    note("drop one of the dependencies, or give it the type \"fingerprint\", which does not wait"));
}

/// Returns how long the job is likely to take, or 0 if it is too quick to be worth ordering.
uint64_t expected_milliseconds(const Job& job) {
    constexpr uint64_t least = 100;                    // well above the time that a builder takes to start
    constexpr uint64_t bytes_per_millisecond = 10'000; // about what the art builders manage
    const uint64_t last = job.record->history.milliseconds;
    const uint64_t expected = last > 0 ? last : job.source->record->file.stat.size / bytes_per_millisecond;
    return expected < least ? 0 : expected;
}

} // namespace

std::vector<Job*> order_jobs(std::span<Job> jobs) {
    enum class Mark : uint8_t { unseen, on_path, done };
    std::vector<Mark> marks(jobs.size());
    const auto mark_of = [&](const Job* job) -> Mark& { return marks[job - jobs.data()]; };

    std::vector<Job*> order;
    order.reserve(jobs.size());
    std::vector<Visit> path; // not recursion, since chains can be of any length
    const auto enter = [&](Job* job) {
        if (mark_of(job) == Mark::unseen) {
            mark_of(job) = Mark::on_path;
            path.push_back({job});
        }
    };
    for (Job& root : jobs) {
        for (enter(&root); !path.empty();) {
            Job* job = path.back().job;
            if (path.back().next_link == job->links.size()) {
                mark_of(job) = Mark::done;
                order.push_back(job);
                path.pop_back();
                continue;
            }
            Job* next = job->links[path.back().next_link++].job;
            if (mark_of(next) != Mark::on_path) {
                enter(next);
            } else if (job->is_in_cycle || next->is_in_cycle) {
                job->is_in_cycle = true; // one chain is enough to read for each tangle
            } else {
                report_cycle({std::ranges::find(path, next, &Visit::job), path.end()});
            }
        }
    }
    return order;
}

bool is_quick(const Job& job) {
    return expected_milliseconds(job) == 0;
}

void put_in_starting_order(std::vector<Job*>& jobs) {
    struct Path {
        size_t dependents_left = 0;
        uint64_t milliseconds = 0; ///< The time that the slowest chain of its dependents takes.
    };
    std::unordered_map<const Job*, Path> paths; // only of the jobs that are waited for
    for (const Job* job : jobs) {
        for (const Link& link : job->links) {
            ++paths[link.job].dependents_left;
        }
    }
    const auto time_from = [&](const Job* job) {
        const auto path = paths.find(job);
        return expected_milliseconds(*job) + (path != paths.end() ? path->second.milliseconds : 0);
    };
    std::vector<const Job*> known;
    std::ranges::copy_if(jobs, std::back_inserter(known), [&](const Job* job) { return !paths.contains(job); });
    while (!known.empty()) {
        const Job* job = known.back();
        known.pop_back();
        for (const Link& link : job->links) {
            Path& path = paths[link.job];
            path.milliseconds = std::max(path.milliseconds, time_from(job));
            if (--path.dependents_left == 0 && link.job->will_start()) {
                known.push_back(link.job);
            }
        }
    }

    // A job that platforms share should be done before the second one wants it.
    const Platform* first_platform = jobs.empty() ? nullptr : &jobs.front()->platform();
    std::vector<std::tuple<bool, int64_t, const Platform*, Job*>> ranked;
    ranked.reserve(jobs.size());
    for (Job* job : jobs) {
        const bool may_be_twin = job->builder().description.platform_independent && &job->platform() != first_platform;
        ranked.emplace_back(may_be_twin, -static_cast<int64_t>(time_from(job)), &job->platform(), job);
    }
    std::ranges::sort(ranked);
    std::ranges::transform(ranked, jobs.begin(), [](const auto& entry) { return std::get<Job*>(entry); });
}

} // namespace assetninja
