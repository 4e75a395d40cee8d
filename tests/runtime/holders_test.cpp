// Built both with and without ASSETNINJA_TRACK_LOCKS.
#include "tests/runtime/samples.hpp"
#include "tests/support/catch.hpp"

#include <assetninja/asset_registry.hpp>

using namespace samples;

#if ASSETNINJA_TRACK_LOCKS

TEST_CASE("a failed try_unlock names the holders that are left") {
    Assets<Mesh> meshes;
    const auto handle = meshes.add({});
    const int line = __LINE__;
    auto saver = meshes.lock(handle, std::string("autosave"));
    auto navigation = saver.share("navigation");
    auto upload = meshes.hand_off(handle, HandOff::Share);
    auto copy = saver;

    const auto result = meshes.try_unlock(handle);
    REQUIRE(result.holders().size() == 3);
    int offset = 0;
    for (const char* label : {"autosave", "navigation", "hand_off"}) {
        const LockHolder& holder = result.holders()[offset++];
        CHECK(holder.label == label);
        CHECK(holder.where.file == std::string(__FILE__));
        CHECK(holder.where.line == line + offset);
    }

    saver.reset();
    navigation.reset();
    upload.reset();
    const auto later = meshes.try_unlock(handle);
    REQUIRE(later.holders().size() == 1);
    CHECK(later.holders()[0].label == "autosave");

    copy.reset();
    CHECK(meshes.try_unlock(handle));
}

TEST_CASE("the type-erased face names holders too") {
    AssetRegistry registry;
    const auto handle = registry.add<Mesh>("mesh")->add({});
    const int line = __LINE__;
    const auto locked = registry.find("mesh")->lock(handle, "inspector");

    const auto result = registry.find("mesh")->try_unlock(handle);
    REQUIRE(result.holders().size() == 1);
    CHECK(result.holders()[0].label == "inspector");
    CHECK(result.holders()[0].where.line == line + 1);
}

#else

static_assert(sizeof(Locked<Mesh>) == sizeof(void*));
static_assert(sizeof(detail::LockBlock) == 2 * sizeof(void*));
static_assert(sizeof(UnlockResult) == sizeof(Result<void, UnlockAssetError>));

TEST_CASE("without tracking, a failed try_unlock names nobody") {
    Assets<Mesh> meshes;
    const auto handle = meshes.add({});
    const auto locked = meshes.lock(handle, "autosave").share("navigation");
    const auto result = meshes.try_unlock(handle);
    CHECK(result.error() == UnlockAssetError::InUse);
    CHECK(result.holders().empty());
}

#endif
