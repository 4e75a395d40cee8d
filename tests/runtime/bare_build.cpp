// Built with -fno-exceptions -fno-rtti, and so without Catch2.
#include <assetninja/asset_registry.hpp>

#if defined(__cpp_exceptions) || defined(__cpp_rtti)
#error "this test must be built without exceptions and RTTI"
#endif

using namespace assetninja;

/// Claims to be copyable, but its copy constructor does not compile.
struct Scene {
    std::vector<std::unique_ptr<int>> nodes;
};

template <>
inline constexpr bool assetninja::clonable<Scene> = false;

template class assetninja::Assets<std::string>;
template class assetninja::Assets<Scene>;
template class assetninja::Locked<Scene>;
template class assetninja::Handle<Scene>;

int main() {
    using detail::require;

    AssetRegistry registry;
    const auto text = registry.add<std::string>("text")->add("old");
    const auto scene = registry.add<Scene>("scene")->add({});

    const AnyLocked old = registry.find("text")->lock(text);
    *registry.find("text")->get_mut_or_clone(text)->as<std::string>() = "new";
    require(*old.as<std::string>() == "old", "an edit reached a holder");
    require(*registry.find<std::string>()->get(text) == "new", "an edit was lost");
    require(!old.as<Scene>(), "two types were taken for one");

    const AnyLocked held = registry.find("scene")->lock(scene);
    require(registry.find("scene")->get_mut_or_clone(scene).error() == MutableAssetError::Locked, "a scene was copied");

    registry.update();
    require(registry.find("text")->events().size() == 2, "an event was lost");
}
