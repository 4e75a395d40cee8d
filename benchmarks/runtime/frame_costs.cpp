// What a frame costs in a small store and in a large one, as the number of assets concerned grows.
#include "measure.hpp"

#include <assetninja/assets.hpp>

#include <cstdio>
#include <cstdlib>

namespace {

using namespace assetninja;

struct Scene {
    Assets<Mesh> meshes;
    std::vector<Handle<Mesh>> handles;

    explicit Scene(std::size_t assets) : handles(assets) {
        std::generate(handles.begin(), handles.end(), [&] { return meshes.add({}); });
        meshes.update();
    }
};

using Frame = void (*)(Assets<Mesh>&, const std::vector<AssetId<Mesh>>&);

void lock_and_unlock(Assets<Mesh>& meshes, const std::vector<AssetId<Mesh>>& ids) {
    for (const auto id : ids) {
        meshes.lock(id).reset();
    }
    meshes.unlock_assets();
}

void edit_and_update(Assets<Mesh>& meshes, const std::vector<AssetId<Mesh>>& ids) {
    for (const auto id : ids) {
        ++meshes.get_mut(id)->material;
    }
    meshes.update();
    if (meshes.events().size() != ids.size()) {
        std::abort();
    }
}

/// The assets concerned are spread over the whole store.
Contender running(Frame frame, Scene& scene, std::size_t concerned) {
    std::vector<AssetId<Mesh>> ids(concerned);
    for (std::size_t i = 0; i < concerned; ++i) {
        ids[i] = scene.handles[i * scene.handles.size() / concerned].id();
    }
    return [frame, &scene, ids] {
        const std::size_t frames = 20'000 / (ids.size() + 1);
        for (std::size_t i = 0; i < frames; ++i) {
            frame(scene.meshes, ids);
        }
        return frames;
    };
}

void report(const char* title, Frame frame, Scene& small, Scene& large) {
    std::printf("\n%s: ns a frame\n%11s%12zu%12zu%8s\n", title, "n, among", small.handles.size(), large.handles.size(),
                "ratio");
    for (const std::size_t concerned : {0, 10, 100, 1'000}) {
        const auto times = race({running(frame, small, concerned), running(frame, large, concerned)});
        std::printf("%11zu%12.1f%12.1f%8.2f\n", concerned, times[0], times[1], times[1] / times[0]);
    }
}

} // namespace

void report_frame_costs(std::size_t small_store, std::size_t large_store) {
    Scene small(small_store);
    Scene large(large_store);
    report("lock n assets, then unlock_assets", lock_and_unlock, small, large);
    report("edit n assets, then update with its events", edit_and_update, small, large);
}
