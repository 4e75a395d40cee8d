// The rules of locking. The numbers are those of the rules in docs/runtime.md.
#include "tests/runtime/samples.hpp"
#include "tests/support/catch.hpp"

#include <map>

using namespace samples;

TEST_CASE("Rule 1: an asset starts unlocked, and a locked one can be replaced") {
    Locked<Mesh> old;
    {
        Assets<Mesh> meshes;
        const auto handle = meshes.add({1});
        const bool by_stable_id = GENERATE(false, true);
        REQUIRE(meshes.insert(cube, {1}));
        const auto key = by_stable_id ? AssetKey<Mesh>(cube) : handle;
        CHECK_FALSE(meshes.is_locked(key));
        meshes.update();

        old = meshes.lock(key);
        CHECK(meshes.is_locked(key));
        REQUIRE(meshes.insert(key, {2}));
        CHECK_FALSE(meshes.is_locked(key));
        CHECK(meshes.get(key)->value == 2);
        CHECK(frame(meshes) == Kinds{AssetEventKind::Modified});
    }
    CHECK(old->value == 1);
    CHECK(old->vertices == std::vector<int>(8));
}

TEST_CASE("Rule 2: lock shares an asset without a copy, and try_unlock takes it back") {
    Assets<Mesh> meshes;
    const auto handle = meshes.add({1});
    const int* vertices = meshes.get(handle)->vertices.data();
    CHECK(meshes.try_unlock(handle));

    auto first = meshes.lock(handle);
    auto second = meshes.lock(handle);
    CHECK(first->vertices.data() == vertices);
    CHECK(second.get() == first.get());

    first.reset();
    CHECK(meshes.try_unlock(handle).error() == UnlockAssetError::InUse);
    second.reset();
    CHECK(meshes.try_unlock(handle));
    CHECK(meshes.get_mut(handle)->vertices.data() == vertices);

    CHECK_FALSE(meshes.lock(meshes.reserve()));
    CHECK(meshes.try_unlock(cube).error() == UnlockAssetError::Missing);
}

TEST_CASE("Rule 3: each frame unlocks the assets that have no holder") {
    Assets<Mesh> meshes;
    const auto done = meshes.add({1});
    const auto busy = meshes.add({2});
    meshes.lock(done).reset();
    auto worker = meshes.lock(busy);

    meshes.unlock_assets();
    CHECK_FALSE(meshes.is_locked(done));
    CHECK(meshes.is_locked(busy));

    worker.reset();
    meshes.update();
    CHECK_FALSE(meshes.is_locked(busy));
}

TEST_CASE("Rule 4: get reads a locked asset, and get_mut says why it fails") {
    Assets<Mesh> meshes;
    const auto handle = meshes.add({1});
    auto locked = meshes.lock(handle);
    CHECK(meshes.get(handle) == locked.get());
    CHECK(meshes.get_mut(handle).error() == MutableAssetError::Locked);
    CHECK(meshes.get_mut(cube).error() == MutableAssetError::Missing);

    locked.reset();
    CHECK(meshes.get_mut(handle).error() == MutableAssetError::Locked);
    meshes.unlock_assets();
    meshes.get_mut(handle)->value = 2;
    CHECK(meshes.get(handle)->value == 2);
}

TEST_CASE("Rule 5: mutable iteration yields locked assets too, as locks") {
    Assets<Mesh> meshes;
    const auto free = meshes.add({1});
    const auto gap = meshes.reserve();
    const auto busy = meshes.add({2});
    const auto worker = meshes.lock(busy);
    meshes.update();

    std::map<AssetId<Mesh>, const Mesh*> locks;
    for (auto [id, mesh] : meshes.items_mut()) {
        locks[id] = mesh.lock.get();
        if (mesh.asset) {
            mesh.asset->value += 10;
        }
    }
    CHECK(locks == decltype(locks){{free.id(), nullptr}, {busy.id(), worker.get()}});
    CHECK(meshes.get(free)->value == 11);
    REQUIRE(frame(meshes) == Kinds{AssetEventKind::Modified});
    CHECK(meshes.events()[0].id == free.id());
}

TEST_CASE("Rule 6: remove gives nothing, the asset or its lock") {
    Assets<Mesh> meshes;
    const auto free = meshes.add({1});
    const auto busy = meshes.add({2});
    const auto worker = meshes.lock(busy);

    const auto owned = meshes.remove(free);
    REQUIRE(owned.asset);
    CHECK(owned.get()->value == 1);
    CHECK_FALSE(owned.lock);

    const auto shared = meshes.remove(busy);
    CHECK_FALSE(shared.asset);
    CHECK(shared.lock.get() == worker.get());
    CHECK(worker->value == 2);

    CHECK_FALSE(meshes.remove(free));
    CHECK(meshes.empty());
}

TEMPLATE_TEST_CASE("get_mut_or_clone copies only while another holder exists", "", Mesh, SharedMesh) {
    Assets<TestType> meshes;
    const auto handle = meshes.add({1});
    const int* vertices = meshes.get(handle)->vertices.data();
    meshes.lock(handle).reset();
    CHECK(meshes.get_mut_or_clone(handle)->vertices.data() == vertices);

    const auto worker = meshes.lock(handle);
    meshes.get_mut_or_clone(handle)->value = 2;
    CHECK(worker->value == 1);
    CHECK(worker->vertices.data() == vertices);
    CHECK(meshes.get(handle)->value == 2);

    const int* copied = meshes.get(handle)->vertices.data();
    CHECK(meshes.get_mut_or_clone(handle)->vertices.data() == copied);
    CHECK(meshes.get_mut_or_clone(cube).error() == MutableAssetError::Missing);
}

TEST_CASE("get_mut_or_clone waits for the holders of a move-only asset") {
    Assets<Sound> sounds;
    const auto handle = sounds.add(1);
    auto worker = sounds.lock(handle);
    CHECK(sounds.get_mut_or_clone(handle).error() == MutableAssetError::Locked);
    worker.reset();
    CHECK(sounds.get_mut_or_clone(handle)->value == 1);
}

TEST_CASE("a copy that throws leaves the store as it was") {
    struct Fragile {
        Fragile() = default;
        Fragile(Fragile&&) = default;
        Fragile(const Fragile&) { throw std::bad_alloc(); }
    };
    Assets<Fragile> store;
    const auto handle = store.add({});
    const auto worker = store.lock(handle);
    CHECK_THROWS_AS(store.get_mut_or_clone(handle), std::bad_alloc);
    CHECK(store.get(handle) == worker.get());
    CHECK(frame(store) == Kinds{AssetEventKind::Added});
}

TEST_CASE("an asset that is locked by default stays where it is") {
    Assets<SharedMesh> meshes;
    const auto handle = meshes.add({1});
    const SharedMesh* address = meshes.get(handle);
    CHECK(meshes.is_locked(handle));

    auto worker = meshes.lock(handle);
    CHECK(worker.get() == address);
    CHECK(meshes.get_mut(handle).error() == MutableAssetError::Locked);

    worker.reset();
    meshes.update();
    CHECK(meshes.is_locked(handle));
    CHECK(&*meshes.get_mut(handle) == address);
}
