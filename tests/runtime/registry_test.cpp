#include "tests/runtime/samples.hpp"
#include "tests/support/catch.hpp"

#include <assetninja/asset_registry.hpp>

using namespace samples;

namespace {

struct Editor {
    AssetRegistry registry;
    Assets<Mesh>& typed = *registry.add<Mesh>("mesh");
    Assets<Sound>& sounds = *registry.add<Sound>("sound");
    AnyAssets& meshes = *registry.find("mesh");
};

} // namespace

TEST_CASE_METHOD(Editor, "Rule 7: the type-erased face has the same errors and the same presences") {
    const AnyHandle handle = *meshes.add(AnyAsset(Mesh{1}));
    AnyLocked locked = meshes.lock(handle);
    CHECK(meshes.is_locked(handle));
    CHECK(meshes.get(handle).data() == locked.get().data());
    CHECK(meshes.get_mut(handle).error() == MutableAssetError::Locked);
    CHECK(meshes.get_mut(cube).error() == MutableAssetError::Missing);
    CHECK(meshes.try_unlock(handle).error() == UnlockAssetError::InUse);
    CHECK(meshes.try_unlock(cube).error() == UnlockAssetError::Missing);

    SECTION("a locked asset is removed as its lock") {
        const AnyPresence removed = meshes.remove(handle);
        CHECK_FALSE(removed.asset);
        CHECK(removed.lock.as<Mesh>().get() == locked.get().as<Mesh>());
    }
    SECTION("a copy is edited, and removed as itself") {
        meshes.get_mut_or_clone(handle)->as<Mesh>()->value = 2;
        CHECK(locked.as<Mesh>()->value == 1);
        CHECK(meshes.remove(handle).asset.get().as<Mesh>()->value == 2);
    }
    SECTION("it unlocks") {
        locked.reset();
        meshes.unlock_assets();
        CHECK(meshes.get_mut(handle)->as<Mesh>()->value == 1);
        CHECK(meshes.hand_off(handle, HandOff::Move));
    }
    CHECK_FALSE(meshes.remove(handle));
}

TEST_CASE_METHOD(Editor, "both faces show one store") {
    const auto handle = typed.add({1});
    const AnyId stable = *meshes.insert(cube, AnyAsset(Mesh{2}));
    CHECK(meshes.get(handle).as<Mesh>() == typed.get(handle));
    CHECK(typed.get(AssetId<Mesh>(stable))->value == 2);
    CHECK(Handle<Mesh>(meshes.handle(handle.id())) == handle);
    CHECK(meshes.ids() == std::vector<AnyId>{handle.id(), stable});
    CHECK(meshes.size() == 2);

    registry.update();
    CHECK(meshes.events() ==
          std::vector<AnyEvent>{{AssetEventKind::Added, handle.id(), {}}, {AssetEventKind::Added, stable, cube}});

    const auto worker = typed.lock(cube);
    std::vector<std::pair<const Mesh*, const Mesh*>> visited;
    meshes.for_each_mut([&](AnyId, const AnyPresenceMut& mesh) {
        visited.emplace_back(mesh.asset.as<Mesh>(), mesh.lock.get().as<Mesh>());
    });
    CHECK(visited == decltype(visited){{typed.get(handle), nullptr}, {nullptr, worker.get()}});
}

TEST_CASE_METHOD(Editor, "a script cannot mix types up") {
    const auto mesh = typed.add({1});
    const auto sound = sounds.add(2);
    CHECK(meshes.add(AnyAsset(Sound(3))).error() == InsertAssetError::WrongType);
    CHECK(meshes.insert(mesh, AnyAsset()).error() == InsertAssetError::WrongType);
    CHECK(meshes.insert(sound, AnyAsset(Mesh{})).error() == InsertAssetError::StaleId);
    CHECK_FALSE(meshes.contains(sound));
    CHECK_FALSE(meshes.get(mesh).as<Sound>());
    CHECK_FALSE(meshes.lock(mesh).as<Sound>());
}

TEST_CASE_METHOD(Editor, "the type-erased get_or_insert_with fills only an empty slot") {
    const AnyHandle handle = meshes.reserve();
    const auto making = [](const auto& asset) { return [asset] { return AnyAsset(asset); }; };
    CHECK(meshes.get_or_insert_with(handle, making(Node{})).error() == MutableAssetError::Missing);
    CHECK(meshes.get_or_insert_with(handle, making(Mesh{1}))->as<Mesh>()->value == 1);
    CHECK(meshes.get_or_insert_with(handle, making(Mesh{2}))->as<Mesh>()->value == 1);
}

TEST_CASE_METHOD(Editor, "a type has one name, and a name one type") {
    CHECK(&*registry.add<Mesh>("mesh") == &typed);
    CHECK(registry.add<Node>("mesh").error() == RegisterAssetError::NameTaken);
    CHECK(registry.add<Mesh>("model").error() == RegisterAssetError::TypeTaken);
    CHECK(registry.find<Sound>() == &sounds);
    CHECK_FALSE(registry.find<Node>());
    CHECK_FALSE(registry.find("model"));
    CHECK(registry.type_names() == std::vector<std::string_view>{"mesh", "sound"});
}

TEST_CASE_METHOD(Editor, "one call updates every store, and frees across them") {
    auto& models = *registry.add<Handle<Mesh>>("model");
    auto& levels = *registry.add<Handle<Handle<Mesh>>>("level");
    auto level = levels.add(models.add(typed.add({})));
    const auto sound = sounds.add(1);
    sounds.lock(sound).reset();

    registry.update();
    CHECK(typed.size() == 1);
    CHECK_FALSE(sounds.is_locked(sound));

    level = {};
    registry.update();
    CHECK(typed.empty());
    CHECK(typed.events().size() == 2);
}
