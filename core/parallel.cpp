#include "core/parallel.hpp"

#include "core/interrupt.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace assetninja {

void parallel_for(size_t count, unsigned threads, const std::function<void(size_t)>& work) {
    // Runs of neighbours keep the threads off each other's cache lines, and are short enough to end together.
    const size_t run = std::clamp<size_t>(count / (size_t{256} * threads), 1, 32);
    std::atomic<size_t> next = 0;
    std::exception_ptr first_error;
    std::once_flag failed;
    const auto take_work = [&] {
        try {
            for (size_t start = next.fetch_add(run); start < count; start = next.fetch_add(run)) {
                throw_if_interrupted();
                for (size_t i = start; i < std::min(start + run, count); ++i) {
                    work(i);
                }
            }
        } catch (...) {
            next = count;
            std::call_once(failed, [&] { first_error = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> helpers;
        while (helpers.size() + 1 < std::min<size_t>(threads, count)) {
            helpers.emplace_back(take_work);
        }
        take_work();
    }
    if (first_error) {
        std::rethrow_exception(first_error);
    }
}

void parallel_for_ranges(size_t count, unsigned threads, const std::function<void(size_t, size_t)>& work) {
    constexpr size_t size = 500;
    parallel_for((count + size - 1) / size, threads,
                 [&](size_t i) { work(i * size, std::min(count, (i + 1) * size)); });
}

} // namespace assetninja
