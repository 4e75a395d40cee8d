#include "tests/runtime/samples.hpp"
#include "tests/support/catch.hpp"

using namespace samples;
using Kind = AssetEventKind;

TEST_CASE("events tell an asset's life, a frame at a time") {
    Assets<Mesh> meshes;
    auto handle = meshes.add({1});
    CHECK(meshes.events().empty());
    REQUIRE(frame(meshes) == Kinds{Kind::Added});
    CHECK(meshes.events()[0].id == handle.id());
    CHECK(frame(meshes).empty());

    meshes.get_mut(handle)->value = 2;
    meshes.get_mut_or_clone(handle)->value = 3;
    CHECK(frame(meshes) == Kinds{Kind::Modified});

    handle = {};
    CHECK(frame(meshes) == Kinds{Kind::Unused, Kind::Removed});
}

TEST_CASE("locking is not a modification, nor is an edit that was refused") {
    Assets<Mesh> meshes;
    const auto handle = meshes.add({1});
    meshes.update();
    auto locked = meshes.lock(handle);
    CHECK_FALSE(meshes.get_mut(handle));
    locked.reset();
    CHECK(meshes.try_unlock(handle));
    CHECK(frame(meshes).empty());
}

TEST_CASE("a reservation that is never filled is only unused") {
    Assets<Mesh> meshes;
    const auto id = meshes.reserve().id();
    CHECK(frame(meshes) == Kinds{Kind::Unused});
    CHECK_FALSE(meshes.can_insert(id));
}

TEST_CASE("the event of a removed asset still has its stable id") {
    Assets<Mesh> meshes;
    const auto id = meshes.insert(cube, {1}).value();
    meshes.update();
    meshes.remove(id);
    REQUIRE(frame(meshes) == Kinds{Kind::Removed});
    CHECK(meshes.events()[0] == AssetEvent<Mesh>{Kind::Removed, id, cube});
}

TEST_CASE("a shared hand-off locks the asset until the upload ends") {
    Assets<Mesh> meshes;
    const auto handle = meshes.add({1});
    meshes.update();

    auto upload = meshes.hand_off(handle, HandOff::Share);
    CHECK(frame(meshes).empty());
    CHECK(meshes.get(handle) == upload.get());

    upload.reset();
    meshes.update();
    CHECK(meshes.get_mut(handle));
}

TEST_CASE("a moving hand-off leaves the data to the upload, and the events go on") {
    Assets<std::shared_ptr<int>> images;
    auto handle = images.add(std::make_shared<int>(1));
    const std::weak_ptr<int> pixels = *images.get(handle);
    images.update();

    auto upload = images.hand_off(handle, HandOff::Move);
    CHECK(images.empty());
    CHECK(frame(images).empty());
    CHECK(**upload == 1);
    upload.reset();
    CHECK(pixels.expired());
    CHECK_FALSE(images.hand_off(handle, HandOff::Move));

    REQUIRE(images.insert(handle, std::make_shared<int>(2)));
    CHECK(frame(images) == Kinds{Kind::Modified});
    CHECK(**images.hand_off(handle, HandOff::Move) == 2);

    handle = {};
    CHECK(frame(images) == Kinds{Kind::Unused, Kind::Removed});
}
