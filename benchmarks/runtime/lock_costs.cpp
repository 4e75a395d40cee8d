// Locking and unlocking an asset with little heap data, and one with much.
#include "measure.hpp"

#include <assetninja/assets.hpp>

#include <cstdio>
#include <cstdlib>

void report_lock_costs(std::size_t assets) {
    assetninja::Assets<Mesh> store;
    std::vector<assetninja::Handle<Mesh>> others(assets - 2);
    std::generate(others.begin(), others.end(), [&] { return store.add({}); });

    const auto locking = [&](std::size_t bytes) -> Contender {
        return [&store, handle = store.add({std::vector<float>(bytes / sizeof(float))})] {
            constexpr std::size_t repeats = 20'000;
            for (std::size_t i = 0; i < repeats; ++i) {
                store.lock(handle).reset();
                if (!store.try_unlock(handle)) {
                    std::abort();
                }
            }
            return repeats;
        };
    };
    const auto times = race({locking(64), locking(64 << 20)});

    std::printf("\nlock and try_unlock among %zu assets\n", assets);
    std::printf("  64 bytes: %.1f ns, 64 MiB: %.1f ns, ratio %.2f\n", times[0], times[1], times[1] / times[0]);
}
