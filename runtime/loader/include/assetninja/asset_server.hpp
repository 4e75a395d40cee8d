// Loads products into Assets<T> on other threads, and reloads them when a build changes them.
//
//     AssetServer server;
//     server.mount(game_assets::folder()).value();
//     server.add_loader<Song>("song", [](LoadContext& context) { return Song{context.take_bytes()}; });
//     Handle<Song> theme = server.load<Song>("music/theme.song");
//
//     server.update();   // once a frame
//     if (const Song* song = server.get(theme)) { ... }
//
// A server and its stores belong to one thread at a time. docs/loading.md is the manual.
#pragma once

#include <assetninja/asset_registry.hpp>
#include <assetninja/loader/load_context.hpp>
#include <assetninja/loader/load_event.hpp>

#include <exception>
#include <filesystem>
#include <functional>

namespace assetninja {

namespace loading {

class Server;

/// A loader without its C++ type. Whatever touches a lock is instantiated in the game, since the game's
/// ASSETNINJA_TRACK_LOCKS changes a lock's layout.
struct Loader {
    AnyAssets* store = nullptr;
    void (*remove)(AnyAssets& store, AnyId id) = nullptr;
    std::function<AnyAsset(LoadContext&)> load;
    std::string origin; ///< This names the C++ type and the line that added the loader, for a message.
};

/// The compiler's own name for this function has the name of `T` in it, also without RTTI.
template <class T>
const char* signature_with() {
#ifdef _MSC_VER
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

} // namespace loading

struct ServerOptions {
    /// Whether `update` looks for new builds, at the cost of one stat for each folder and pack.
    bool hot_reload = true;

    /// How many threads load. With 0, one fewer than there are cores, from 1 to 8.
    unsigned threads = 0;

    /// The game's own job system, in place of those threads. It may run a task anywhere and at any time, even after
    /// the server has gone.
    std::function<void(std::function<void()> task)> spawn;
};

class AssetServer {
public:
    explicit AssetServer(const ServerOptions& options = {});
    AssetServer(const AssetServer&) = delete;
    AssetServer& operator=(const AssetServer&) = delete;

    /// Waits for the loaders that are running, and starts no others.
    ~AssetServer();

    // Setting up. A later mount patches the earlier ones, also for assets that are loaded already.

    /// A folder of products, or a pack. After an error it is not mounted.
    Result<void, LoadError> mount(const std::filesystem::path& place);
    Result<void, LoadError> mount(const EmbeddedProducts& products);

    /// Takes the path that `mount` was given. Returns whether it was mounted.
    bool unmount(const std::filesystem::path& place);

    /// Has some products load as a `T`. `kind` is a product type such as "song", or an extension such as ".tmx".
    /// `loader(LoadContext&)` returns a `T` or a `std::optional<T>`, and is called on several threads at once. Several
    /// kinds may share a `T`. A second loader for one kind is an error that names both, and changes nothing.
    template <class T, class Load>
    Result<Assets<T>&, LoadError> try_add_loader(std::string_view kind, Load loader,
                                                 SourceLine caller = SourceLine::current()) {
        std::string origin = describe_origin(loading::signature_with<T>(), caller);
        if (std::optional<LoadError> clash = find_clash(kind, origin)) {
            return std::move(*clash);
        }
        if (!registry_.find<T>() && !registry_.add<T>(kind).has_value()) {
            return LoadError{"cannot add " + origin + ": another type's store is named '" + std::string(kind) + "'"};
        }
        install(kind, {registry_.find(AssetType::of<T>()), &remove<T>, erase<T>(std::move(loader)), std::move(origin)});
        return assets<T>();
    }

    /// The same, but an error ends the program with its message.
    template <class T, class Load>
    Assets<T>& add_loader(std::string_view kind, Load loader, SourceLine caller = SourceLine::current()) {
        return try_add_loader<T>(kind, std::move(loader), caller).value();
    }

    // Loading

    /// Returns at once. The asset arrives in a later `update`, and stays until its last handle has gone. All names of
    /// one product give the same handle. `T` must have a loader.
    template <class T>
    [[nodiscard]] Handle<T> load(const AssetName& name) {
        return Handle<T>(load(AssetType::of<T>(), name));
    }

    template <class T>
    [[nodiscard]] Handle<T> load(std::string_view source, std::string_view label) {
        return load<T>(AssetName(source, label));
    }

    /// Once a frame. It brings in what has been loaded, and updates every store: do not update them as well.
    void update();

    /// An `update` that first waits, and helps, until nothing is Loading and no reload is under way.
    void finish();

    // Asking

    /// The store of `T`, which must have a loader. It keeps its address.
    template <class T>
    Assets<T>& assets() {
        Assets<T>* store = registry_.find<T>();
        detail::require(store != nullptr, "that type has no loader");
        return *store;
    }

    /// Null until it has arrived. The pointer lives until the next `load`, `update` or change to its store.
    template <class T>
    const T* get(const Handle<T>& handle) {
        return assets<T>().get(handle);
    }

    template <class T>
    LoadState state(const Handle<T>& handle) const {
        return state(AssetType::of<T>(), handle.id());
    }

    /// Why it is Waiting, Failed or Incomplete, or why its reload has not arrived. Otherwise empty.
    template <class T>
    std::string error(const Handle<T>& handle) const {
        return error(AssetType::of<T>(), handle.id());
    }

    /// What the last update did, dependencies first. Added, Modified and Removed are in each store's own events.
    std::span<const LoadEvent> events() const;

    /// What the mounts say of a product, without loading it.
    Result<ProductInfo, LoadError> find(const AssetName& name);

    /// All the stores. Those that the game adds are updated too.
    AssetRegistry& registry() { return registry_; }

private:
    template <class T>
    static void remove(AnyAssets& store, AnyId id) {
        store.remove(id);
    }

    template <class T, class Load>
    static std::function<AnyAsset(LoadContext&)> erase(Load loader) {
        return [loader = std::move(loader)](LoadContext& context) {
            const auto call = [&] {
                std::optional<T> asset = loader(context);
                return asset ? AnyAsset(std::move(*asset)) : AnyAsset();
            };
#ifdef __cpp_exceptions
            try {
                return call();
            } catch (const std::exception& thrown) {
                context.fail(thrown.what());
            } catch (...) {
                context.fail("its loader threw an exception");
            }
            return AnyAsset();
#else
            return call();
#endif
        };
    }

    static std::string describe_origin(std::string_view signature, SourceLine caller);
    std::optional<LoadError> find_clash(std::string_view kind, const std::string& origin) const;
    void install(std::string_view kind, loading::Loader loader);
    AnyHandle load(AssetType type, const AssetName& name);
    LoadState state(AssetType type, AnyId id) const;
    std::string error(AssetType type, AnyId id) const;

    AssetRegistry registry_;
    std::unique_ptr<loading::Server> server_;
};

} // namespace assetninja
