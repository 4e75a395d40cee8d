#include "generator/order.hpp"

#include <algorithm>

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

} // namespace assetninja
