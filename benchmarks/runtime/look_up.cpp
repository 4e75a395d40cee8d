// Random look-ups. Every contender gets the same assets in the same order, checks for a miss, and reads one field.
#include "measure.hpp"

#include <assetninja/assets.hpp>
#include <entt/resource/cache.hpp>

#include <cstdio>
#include <cstdlib>
#include <random>
#include <unordered_map>

namespace {

/// The floor: no locks, no handles, no empty slots.
struct GenerationalVector {
    struct Key {
        std::uint32_t index;
        std::uint32_t generation;
    };
    struct Entry {
        std::uint32_t generation;
        Mesh mesh;
    };

    std::vector<Entry> entries;

    const Mesh* get(Key key) const {
        return key.index < entries.size() && entries[key.index].generation == key.generation ? &entries[key.index].mesh
                                                                                             : nullptr;
    }
};

/// Stands for the hash of an asset's path. No two indices share one.
std::uint32_t name_of(std::uint32_t index) {
    const std::uint32_t mixed = (index ^ index >> 16) * 0x9e3779b9U;
    return mixed ^ mixed >> 15;
}

/// Too long for a branch predictor to learn, and reaches every asset.
std::vector<std::uint32_t> random_order(std::size_t assets) {
    std::vector<std::uint32_t> order(std::max<std::size_t>(assets, 50'000));
    std::generate(order.begin(), order.end(), [&, next = std::size_t{0}]() mutable { return next++ % assets; });
    std::shuffle(order.begin(), order.end(), std::mt19937(1));
    return order;
}

template <class KeyOf, class Get>
Contender looking_up(const std::vector<std::uint32_t>& order, KeyOf key_of, Get get) {
    std::vector<decltype(key_of(0))> keys(order.size());
    std::transform(order.begin(), order.end(), keys.begin(), key_of);
    return [keys = std::move(keys), get] {
        std::size_t found = 0;
        for (const auto& key : keys) {
            if (const auto mesh = get(key)) {
                found += mesh->material;
            }
        }
        if (found != keys.size()) {
            std::fputs("error: a look-up missed\n", stderr);
            std::exit(EXIT_FAILURE);
        }
        return found;
    };
}

} // namespace

void report_look_up(std::size_t assets) {
    assetninja::Assets<Mesh> store;
    std::vector<assetninja::Handle<Mesh>> handles(assets);
    std::generate(handles.begin(), handles.end(), [&] { return store.add({}); });

    const GenerationalVector bare{{assets, {1, {}}}};
    entt::resource_cache<Mesh> cache;
    for (std::uint32_t i = 0; i < assets; ++i) {
        cache.load(name_of(i));
    }
    std::unordered_map<std::uint32_t, std::shared_ptr<Mesh>> map;
    for (std::uint32_t i = 0; i < assets; ++i) {
        map.emplace(name_of(i), std::make_shared<Mesh>());
    }

    const auto order = random_order(assets);
    const auto get = [&](const auto& key) { return store.get(key); };
    const auto times = race({
        looking_up(
            order, [&](std::uint32_t i) { return handles[i].id(); }, get),
        looking_up(
            order, [&](std::uint32_t i) { return handles[i]; }, get),
        looking_up(
            order, [](std::uint32_t i) { return GenerationalVector::Key{i, 1}; },
            [&](auto key) { return bare.get(key); }),
        looking_up(order, name_of, [&](std::uint32_t name) { return cache[name]; }),
        looking_up(order, name_of,
                   [&](std::uint32_t name) {
                       const auto found = map.find(name);
                       return found == map.end() ? nullptr : found->second.get();
                   }),
    });

    std::printf("\nget among %zu assets\n%-32s%8s%12s%12s\n", assets, "", "ns", "/ by id", "/ by handle");
    const char* names[] = {"Assets, by id", "Assets, by handle", "bare generational vector", "entt::resource_cache",
                           "unordered_map of shared_ptr"};
    for (std::size_t i = 0; i < times.size(); ++i) {
        std::printf("  %-30s%8.2f%12.2f%12.2f\n", names[i], times[i], times[i] / times[0], times[i] / times[1]);
    }
}
