#include "builders/texture/workers.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <vector>

namespace assetninja::texture {

unsigned Workers::threads_for(size_t tasks) {
    constexpr size_t most_threads = 64;
    const auto wanted = static_cast<unsigned>(std::clamp<size_t>(tasks / 2, 1, most_threads));
    if (ask_ && cores_ < wanted) {
        cores_ += ask_(wanted - cores_);
    }
    return std::min(cores_, wanted);
}

void Workers::run(size_t count, const std::function<void(size_t)>& task) {
    using Clock = std::chrono::steady_clock;
    std::atomic<size_t> next = 0;
    const auto help = [&] {
        for (size_t i = next++; i < count; i = next++) {
            task(i);
        }
    };
    std::vector<std::future<void>> helpers; // Each waits for its thread when it is destroyed.
    Clock::time_point time_to_ask;
    for (size_t i = next++; i < count; i = next++) {
        // Cores fall idle as the other jobs end, so it is worth asking again.
        if (Clock::now() >= time_to_ask) {
            for (const unsigned threads = threads_for(count - i); helpers.size() + 1 < threads;) {
                helpers.push_back(std::async(std::launch::async, help));
            }
            time_to_ask = Clock::now() + std::chrono::milliseconds(20);
        }
        task(i);
    }
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
}

void Workers::run_on_bands(size_t rows, size_t row_size, const std::function<void(size_t, size_t)>& task) {
    constexpr size_t texels_in_band = 1 << 16;
    const size_t band = std::max<size_t>(texels_in_band / row_size, 1);
    run((rows + band - 1) / band, [&](size_t i) { task(i * band, std::min((i + 1) * band, rows)); });
}

} // namespace assetninja::texture
