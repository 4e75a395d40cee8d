#include "tests/runtime/samples.hpp"
#include "tests/support/catch.hpp"

#include <ranges>
#include <unordered_set>

using namespace samples;

static_assert(std::ranges::input_range<decltype(Assets<Mesh>().ids())>);
static_assert(!std::is_convertible_v<Handle<Sound>, AssetKey<Mesh>>);
static_assert(!std::is_convertible_v<AnyId, AssetKey<Mesh>>);

TEST_CASE("an asset lives until the update after its last handle has gone") {
    Assets<Mesh> meshes;
    auto first = meshes.add({1});
    auto copy = first;
    const auto id = first.id();

    first = {};
    meshes.update();
    CHECK(meshes.contains(id));

    copy = {};
    CHECK(meshes.contains(id));
    meshes.update();
    CHECK_FALSE(meshes.contains(id));
}

TEMPLATE_TEST_CASE("assigning to a handle or a lock lets go of the old one", "", Mesh) {
    Assets<Mesh> meshes;
    Handle<Mesh> handle = meshes.add({1});
    Locked<Mesh> locked = meshes.lock(handle);
    const Locked<Mesh> other = meshes.lock(meshes.add({2}));

    locked = other;
    CHECK(meshes.try_unlock(handle));
    locked = meshes.lock(handle);
    locked = {};
    CHECK(meshes.try_unlock(handle));

    handle = {}; // Clang 14 can get this wrong in a template.
    meshes.update();
    CHECK(meshes.empty());
}

TEST_CASE("a handle taken before that update saves the asset") {
    Assets<Mesh> meshes;
    const auto id = meshes.add({1}).id();
    const auto rescued = meshes.handle(id);
    CHECK(frame(meshes) == Kinds{AssetEventKind::Added});
    CHECK(meshes.contains(rescued));
}

TEST_CASE("a stale id never reaches the slot's next asset") {
    Assets<Mesh> meshes;
    const auto stale = meshes.add({1}).id();
    meshes.update();
    const auto next = meshes.add({2});
    REQUIRE(next.id().index == stale.index);

    CHECK_FALSE(meshes.get(stale));
    CHECK_FALSE(meshes.handle(stale));
    CHECK_FALSE(meshes.remove(stale));
    CHECK(meshes.insert(stale, {3}).error() == InsertAssetError::StaleId);
    CHECK(meshes.get(next)->value == 2);
}

TEST_CASE("a slot that has used up its generations is retired") {
    detail::IdAllocator ids(UINT32_MAX - 1);
    const auto cycle = [&] {
        const AnyId id = ids.allocate();
        ids.free(id);
        CHECK_FALSE(ids.is_live(id));
        CHECK_FALSE(ids.is_live({id.index, id.generation + 1}));
        return id.index;
    };
    CHECK(std::vector{cycle(), cycle(), cycle()} == std::vector{0U, 0U, 1U});
}

TEST_CASE("a null handle, or one that has outlived its store, finds nothing") {
    Assets<Mesh> meshes;
    const auto old = meshes.add({1});
    meshes = Assets<Mesh>();
    const auto next = meshes.add({2});
    CHECK_FALSE(meshes.get(old));
    CHECK_FALSE(meshes.get(Handle<Mesh>()));
    CHECK(meshes.insert(Handle<Mesh>(), {}).error() == InsertAssetError::StaleId);
}

TEST_CASE("handles and locks follow a store that is moved") {
    Assets<Mesh> before;
    auto handle = before.add({1});
    const auto locked = before.lock(handle);
    Assets<Mesh> after = std::move(before);
    CHECK(after.get(handle) == locked.get());
    handle = {};
    after.update();
    CHECK(after.empty());
}

TEST_CASE("an asset with a stable id stays until it is removed") {
    Assets<Mesh> meshes;
    const auto id = meshes.insert(cube, {1}).value();
    CHECK(meshes.handle(cube).id() == id);
    meshes.update();
    CHECK(meshes.get(cube)->value == 1);
    CHECK(meshes.get(id) == meshes.get(cube));

    CHECK(meshes.remove(cube));
    CHECK_FALSE(meshes.contains(cube));
    CHECK_FALSE(meshes.can_insert(id));
}

TEST_CASE("a handle sees the next asset under its stable id") {
    Assets<Mesh> meshes;
    const auto handle = meshes.handle(*meshes.insert(cube, {1}));
    meshes.remove(cube);
    meshes.update();
    REQUIRE(meshes.insert(cube, {2}));
    CHECK(meshes.get(handle)->value == 2);
}

TEST_CASE("get_or_insert_with makes an asset only when it is missing") {
    Assets<Mesh> meshes;
    std::vector<Handle<Mesh>> parts;
    const auto make = [&] {
        std::generate_n(std::back_inserter(parts), 100, [&] { return meshes.add({}); });
        return Mesh{7};
    };
    CHECK(meshes.get_or_insert_with(cube, make)->value == 7);
    CHECK(meshes.get_or_insert_with(cube, make)->value == 7);
    CHECK(meshes.get_or_insert_with(AssetId<Mesh>(), make).error() == MutableAssetError::Missing);
    CHECK(parts.size() == 100);
}

TEST_CASE("growth keeps every asset, and does not move a locked one") {
    Assets<Sound> sounds;
    std::vector<Handle<Sound>> handles{sounds.add(0)};
    const auto locked = sounds.lock(handles[0]);
    std::generate_n(std::back_inserter(handles), 999, [&] { return sounds.add(static_cast<int>(sounds.size())); });

    CHECK(sounds.get(handles[0]) == locked.get());
    std::unordered_set<AssetId<Sound>> seen;
    for (const auto [id, sound] : sounds.items()) {
        REQUIRE(id == handles.at(sound.value).id());
        seen.insert(id);
    }
    CHECK(seen.size() == 1000);
}

TEST_CASE("one update frees a long chain of assets") {
    Assets<Node> nodes;
    Handle<Node> head;
    for (int i = 0; i < 20'000; ++i) {
        head = nodes.add({head});
    }
    nodes.update();
    CHECK(nodes.size() == 20'000);
    head = {};
    nodes.update();
    CHECK(nodes.empty());
}

TEST_CASE("an over-aligned asset stays aligned when it is locked") {
    struct alignas(128) Matrix {};
    Assets<Matrix> matrices;
    const auto handle = matrices.add({});
    CHECK(reinterpret_cast<std::uintptr_t>(matrices.get(handle)) % 128 == 0);
    CHECK(reinterpret_cast<std::uintptr_t>(matrices.lock(handle).get()) % 128 == 0);
}
