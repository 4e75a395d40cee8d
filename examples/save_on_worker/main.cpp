// Saves a level and its meshes on a worker while the main loop goes on editing them. The file holds the level as it
// was when the save began, and only the assets that are edited meanwhile are copied.
#include <assetninja/asset_registry.hpp>

#include <chrono>
#include <fstream>
#include <future>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

using namespace assetninja;
using namespace std::chrono_literals;

namespace {

struct Mesh {
    std::string name;
    int position = 0;
};

struct Level {
    std::string name;
    std::vector<Handle<Mesh>> meshes;
};

/// All that the worker needs. It cannot follow a handle, because the stores belong to the main thread.
struct Snapshot {
    Locked<Level> level;
    std::vector<Locked<Mesh>> meshes;
};

Snapshot take_snapshot(const Handle<Level>& level, Assets<Level>& levels, Assets<Mesh>& meshes) {
    Snapshot snapshot{levels.lock(level, "save"), {}};
    for (const Handle<Mesh>& mesh : snapshot.level->meshes) {
        snapshot.meshes.push_back(meshes.lock(mesh, "save"));
    }
    return snapshot;
}

bool save(const Snapshot& snapshot, const std::string& path) {
    std::this_thread::sleep_for(50ms); // Stands for a slow disk.
    std::ofstream file(path);
    file << "level " << snapshot.level->name << '\n';
    for (const Locked<Mesh>& mesh : snapshot.meshes) {
        file << "mesh " << mesh->name << " at " << mesh->position << '\n';
    }
    file.close();
    return file.good();
}

} // namespace

int main(int argc, char** argv) {
    const std::string path = argc > 1 ? argv[1] : "level.txt";

    AssetRegistry registry;
    Assets<Mesh>& meshes = *registry.add<Mesh>("mesh");
    Assets<Level>& levels = *registry.add<Level>("level");

    const Handle<Mesh> ship = meshes.add({"ship", 3});
    const Handle<Level> level = levels.add({"harbour", {meshes.add({"crate", 1}), meshes.add({"crane", 2}), ship}});

    auto saving = std::async(std::launch::async, save, take_snapshot(level, levels, meshes), path);

    // The first edit copies the level. The worker keeps the old one, with all three meshes.
    levels.get_mut_or_clone(level)->meshes = {ship};

    int frames = 0;
    do {
        ++meshes.get_mut_or_clone(ship)->position; // Copies the ship in the first frame only.
        registry.update();
        ++frames;
    } while (saving.wait_for(16ms) != std::future_status::ready);

    if (!saving.get()) {
        std::cerr << "error: cannot write '" << path << "'\n";
        return 1;
    }
    std::cout << "Saved '" << path << "' over " << frames << " frames. The ship has moved on to "
              << meshes.get(ship)->position << ".\n";
}
