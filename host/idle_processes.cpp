#include "host/idle_processes.hpp"

#include <algorithm>
#include <list>
#include <mutex>
#include <thread>

namespace assetninja {
namespace {

using Clock = std::chrono::steady_clock;

struct Idle {
    const IdleProcesses* owner;
    std::unique_ptr<BuilderProcess> process;
    Clock::time_point since;
};

std::mutex mutex;
std::list<Idle> idle; // The one that was last in use comes first.
size_t busy = 0;
size_t most_busy = 0;

} // namespace

IdleProcesses::~IdleProcesses() {
    end_if([](auto&&...) { return true; });
}

std::unique_ptr<BuilderProcess> IdleProcesses::borrow() {
    std::list<Idle> taken; // a process that stays in it ends after the lock is released
    const std::scoped_lock lock(mutex);
    most_busy = std::max(most_busy, ++busy);
    if (const auto own = std::ranges::find(idle, this, &Idle::owner); own != idle.end()) {
        taken.splice(taken.end(), idle, own);
        return std::move(own->process);
    }
    if (busy + idle.size() > most_busy + max_spare_processes) {
        taken.splice(taken.end(), idle, std::prev(idle.end()));
    }
    return nullptr;
}

void IdleProcesses::give_back(std::unique_ptr<BuilderProcess> process) {
    const std::scoped_lock lock(mutex);
    --busy;
    if (process) {
        idle.push_front({this, std::move(process), Clock::now()});
    }
}

void IdleProcesses::end_if(const std::function<bool(const BuilderProcess&, Clock::duration)>& is_unwanted) {
    std::vector<std::jthread> endings; // an interpreter takes milliseconds to exit, so all do it at once
    const std::scoped_lock lock(mutex);
    idle.remove_if([&](Idle& one) {
        if (one.owner == this && is_unwanted(*one.process, Clock::now() - one.since)) {
            endings.emplace_back([process = std::move(one.process)]() mutable { process.reset(); });
        }
        return !one.process;
    });
}

} // namespace assetninja
