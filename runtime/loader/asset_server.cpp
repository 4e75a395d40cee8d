#include "commit.hpp"
#include "cycles.hpp"

#include <algorithm>
#include <chrono>

namespace assetninja {
namespace loading {

class Server {
public:
    Server(AssetRegistry& registry, const ServerOptions& options)
        : graph(mounts, options), registry_(&registry), hot_reload_(options.hot_reload) {}

    template <class Place>
    Result<void, LoadError> mount(const Place& place) {
        Result<void, LoadError> mounted = mounts.add(place);
        if (mounted) {
            graph.replan();
        }
        return mounted;
    }

    void update(bool finishes) {
        events.clear();
        if (hot_reload_) {
            look_for_builds(finishes);
        }
        if (finishes) {
            do {
                graph.drain();
            } while (graph.retry(false));
        }
        std::vector<Notice> notices;
        if (graph.take_news()) {
            graph.retry(false);
            notices = commit(graph, hot_reload_);
        }
        std::vector<Released> released;
        if (++updates_ % updates_between_cycle_checks == 0 || finishes) {
            released = release_unused_cycles(graph.on_cycles);
        }
        registry_->update();
        graph.forget_unused();
        for (const auto& [table, id] : released) {
            if (Node* node = table->find(id)) { // the game has taken a handle out of an asset that cannot be copied
                graph.load_again(*node);
            }
        }
        for (Notice& notice : notices) {
            if (notice.table->find(notice.id)) {
                const AnyId id = notice.table->has_store() ? notice.id : AnyId();
                events.push_back({notice.kind, notice.table->type(), id, std::move(notice.message)});
            }
        }
    }

    Mounts mounts;
    Graph graph;
    std::vector<LoadEvent> events;

private:
    using Clock = std::chrono::steady_clock;

    /// During a build, thousands of files may differ from the catalog.
    static constexpr std::chrono::milliseconds time_between_file_checks{100};
    static constexpr unsigned updates_between_cycle_checks = 32;
    static constexpr std::size_t negligible_look_ups = 64;

    void look_for_builds(bool is_thorough) {
        Mounts::Refresh found = mounts.refresh(std::max(graph.size(), negligible_look_ups));
        for (LoadError& error : found.errors) {
            events.push_back({.kind = LoadEventKind::Failed, .message = std::move(error.message)});
        }
        if (found.has_new_snapshot) {
            graph.replan(found.changed);
        }
        for (auto& snapshot : found.slow_to_close) {
            graph.close(std::move(snapshot));
        }
        // A build that only repairs a product leaves the catalog as it is.
        if (const Clock::time_point now = Clock::now(); is_thorough || now >= next_file_check_) {
            next_file_check_ = now + time_between_file_checks;
            graph.retry(true);
        }
    }

    AssetRegistry* registry_;
    bool hot_reload_;
    unsigned updates_ = 0;
    Clock::time_point next_file_check_;
};

} // namespace loading

AssetServer::AssetServer(const ServerOptions& options)
    : server_(std::make_unique<loading::Server>(registry_, options)) {}

AssetServer::~AssetServer() = default;

Result<void, LoadError> AssetServer::mount(const std::filesystem::path& place) {
    return server_->mount(place);
}

Result<void, LoadError> AssetServer::mount(const EmbeddedProducts& products) {
    return server_->mount(products);
}

bool AssetServer::unmount(const std::filesystem::path& place) {
    const bool was_mounted = server_->mounts.remove(place);
    if (was_mounted) {
        server_->graph.replan();
    }
    return was_mounted;
}

std::string AssetServer::describe_origin(std::string_view signature, SourceLine caller) {
    // GCC and Clang end the signature with "T = Song]", and MSVC with "<struct Song>(void)".
    const std::size_t equals = signature.find("T = ");
    const std::size_t start = equals != signature.npos ? equals + 4 : signature.find('<') + 1;
    const std::string_view type = signature.substr(start, signature.find_last_of("]>") - start);
    return "the loader of " + std::string(type) + " at " + caller.file + ':' + std::to_string(caller.line);
}

std::optional<LoadError> AssetServer::find_clash(std::string_view kind, const std::string& origin) const {
    const loading::Loader* first = server_->graph.loaders().find(kind);
    if (!first) {
        return std::nullopt;
    }
    return LoadError{"'" + std::string(kind) + "' has two loaders: " + first->origin + ", and " + origin +
                     "\n  note: add each for its own extension, such as \".tmx\" or \".level.json\", or give the files "
                     "their own types with the setting copy.type"};
}

void AssetServer::install(std::string_view kind, loading::Loader loader) {
    server_->graph.add_loader(kind, std::move(loader));
}

AnyHandle AssetServer::load(AssetType type, const AssetName& name) {
    return server_->graph.load(type, name);
}

void AssetServer::update() {
    server_->update(/*finishes=*/false);
}

void AssetServer::finish() {
    server_->update(/*finishes=*/true);
}

LoadState AssetServer::state(AssetType type, AnyId id) const {
    const loading::Node* node = server_->graph.find(type, id);
    return node ? node->state : LoadState::NotLoaded;
}

std::string AssetServer::error(AssetType type, AnyId id) const {
    const loading::Node* node = server_->graph.find(type, id);
    if (!node) {
        return {};
    }
    return node->problem.empty() ? node->error_below() : node->problem;
}

std::span<const LoadEvent> AssetServer::events() const {
    return server_->events;
}

Result<ProductInfo, LoadError> AssetServer::find(const AssetName& name) {
    const loading::Listing listing = server_->mounts.find(name);
    if (!listing.product) {
        return LoadError{listing.error.empty() ? server_->mounts.describe_absence(name) : listing.error};
    }
    return *listing.product;
}

} // namespace assetninja
