#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <limits>
#include <vector>

struct Mesh {
    std::vector<float> vertices;
    unsigned material = 1;
};

/// Does some work and returns how many operations that was.
using Contender = std::function<std::size_t()>;

/// Each contender's best time per operation, in nanoseconds. They take turns, so that a busy spell slows them all, and
/// each turn starts with an untimed run, so that none is timed on another's cache.
inline std::vector<double> race(const std::vector<Contender>& contenders) {
    using Clock = std::chrono::steady_clock;
    constexpr int turns = 21;
    std::vector<double> best(contenders.size(), std::numeric_limits<double>::max());
    for (int turn = 0; turn < turns; ++turn) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            contenders[i]();
            const auto start = Clock::now();
            const auto operations = static_cast<double>(contenders[i]());
            const std::chrono::duration<double, std::nano> elapsed = Clock::now() - start;
            best[i] = std::min(best[i], elapsed.count() / operations);
        }
    }
    return best;
}

void report_look_up(std::size_t assets);
void report_lock_costs(std::size_t assets);
void report_frame_costs(std::size_t small_store, std::size_t large_store);
