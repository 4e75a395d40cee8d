#include "graph.hpp"

#include <tuple>

namespace assetninja::loading {

void set_wanted_edges(Node& node, std::vector<Edge> edges) {
    for (const Edge& edge : node.wanted.edges) {
        edge.node->dependents.erase(&node);
    }
    for (const Edge& edge : edges) {
        edge.node->dependents.insert(&node);
    }
    node.wanted.edges = std::move(edges);
}

Graph::Graph(const Mounts& mounts, const ServerOptions& options) : mounts_(&mounts), workers_(options) {
    tables_.push_back(std::make_unique<NodeTable>());
}

void Graph::add_loader(std::string_view kind, Loader loader) {
    if (!table_of(loader.store->type())) {
        tables_.push_back(std::make_unique<NodeTable>(loader));
    }
    loaders_.add(kind, std::move(loader));
    replan();
}

NodeTable* Graph::table_of(AssetType type) const {
    const auto found = std::ranges::find(tables_, type, &NodeTable::type);
    return found == tables_.end() ? nullptr : found->get();
}

NodeTable& Graph::home_of(const Listing& listing) {
    const Loader* loader = listing.product ? loaders_.choose(*listing.product) : nullptr;
    return loader ? *table_of(loader->store->type()) : *tables_.front();
}

const Node* Graph::find(AssetType type, AnyId id) const {
    const NodeTable* table = table_of(type);
    return table ? table->find(id) : nullptr;
}

AnyHandle Graph::load(AssetType type, const AssetName& name) {
    NodeTable* table = table_of(type);
    detail::require(table != nullptr, "that type has no loader");
    Listing listing = mounts_->find(name);
    Edge edge = hold(listing.product ? table->find(listing.product->key) : table->find_named(name));
    if (edge.node) {
        table->set_name(*edge.node, name);
    } else {
        edge = add(*table, name, std::move(listing));
        plan();
    }
    return std::move(edge.handle);
}

Edge Graph::hold(Node* node) {
    AnyHandle handle = node ? node->table->handle(*node) : AnyHandle();
    if (node && !handle) { // the game has updated the store itself
        forget(*std::exchange(node, nullptr));
    }
    return {node, std::move(handle)};
}

Edge Graph::add(NodeTable& table, const AssetName& name, Listing listing) {
    Edge edge = table.add(name);
    judge(*edge.node, std::move(listing));
    return edge;
}

Edge Graph::edge_to(const ProductKey& key) {
    for (const auto& table : tables_) {
        if (Node* node = table->find(key); node && node->is_home) {
            if (Edge edge = hold(node); edge.node) {
                return edge;
            }
        }
    }
    Listing listing = mounts_->find(key);
    NodeTable& home = home_of(listing);
    return add(home, key, std::move(listing));
}

void Graph::forget(Node& node) {
    if (node.is_queued) {
        std::erase(unplanned_, &node);
    }
    set_wanted_edges(node, {});
    has_news_ |= pending.erase(&node) > 0;
    failed.erase(&node);
    on_cycles.erase(&node);
    node.table->erase(node);
}

void Graph::forget_unused() {
    for (const auto& table : tables_) {
        for (Node* node : table->take_unused()) {
            forget(*node);
        }
    }
}

std::size_t Graph::size() const {
    std::size_t count = 0;
    for (const auto& table : tables_) {
        count += table->nodes().size();
    }
    return count;
}

/// With a list of changes, this takes no time for the nodes that are loaded and unchanged.
std::vector<Node*> Graph::nodes_concerned(const ChangedProducts& changed) const {
    std::vector<Node*> nodes;
    for (const auto& table : tables_) {
        if (!changed) {
            for (const auto& [id, node] : table->nodes()) {
                nodes.push_back(node.get());
            }
            continue;
        }
        for (const ProductKey& key : *changed) {
            if (Node* node = table->find(key)) {
                nodes.push_back(node);
            }
        }
        nodes.insert(nodes.end(), table->duplicates().begin(), table->duplicates().end());
    }
    nodes.insert(nodes.end(), pending.begin(), pending.end());
    nodes.insert(nodes.end(), failed.begin(), failed.end());
    return nodes;
}

void Graph::replan(const ChangedProducts& changed) {
    // An edge depends on this much of the node at its end.
    const auto as_dependency = [](const Node& node) {
        return std::tuple(node.key, node.is_home, node.listing.product != nullptr);
    };
    // All are judged before any is planned, since planning asks where the other end of each edge is at home.
    for (std::vector<Node*> next = nodes_concerned(changed); !next.empty();) {
        Node& node = *next.back();
        next.pop_back();
        if (node.is_queued) {
            continue;
        }
        const auto before = as_dependency(node);
        look_up_again(node);
        if (as_dependency(node) != before) {
            next.insert(next.end(), node.dependents.begin(), node.dependents.end());
        }
    }
    plan();
}

void Graph::load_again(Node& node) {
    node.state = LoadState::Loading;
    node.wanted = {};
    failed.erase(&node);
    look_up_again(node);
    plan();
}

void Graph::look_up_again(Node& node) {
    Listing listing = node.key ? mounts_->find(*node.key) : Listing();
    if (!listing.product && listing.error.empty() && !std::holds_alternative<ProductKey>(node.name.value)) {
        listing = mounts_->find(node.name);
    }
    node.has_newer_mounts = true;
    judge(node, std::move(listing));
}

void Graph::judge(Node& node, Listing listing) {
    node.is_queued = true;
    unplanned_.push_back(&node);
    if (!listing.error.empty()) {
        node.is_home |= !node.table->has_store() && !node.listing.product;
        node.standing = Standing::unreadable;
        node.refusal = std::move(listing.error);
        return;
    }
    node.listing = std::move(listing);
    node.is_home = &home_of(node.listing) == node.table;
    const ProductInfo* product = node.listing.product.get();
    if (product) {
        node.table->set_key(node, product->key);
    }
    node.standing = Standing::absent;
    if (!product) {
        node.refusal = mounts_->describe_absence(node.name);
    } else if (!node.is_home && product->type.empty() && !loaders_.choose(*product)) {
        node.refusal = node.title() + ": its builder gave it no type, so it has no loader";
    } else if (!node.is_home) {
        node.refusal = node.title() + ": its type is '" + product->type + "', which " +
                       (loaders_.choose(*product) ? "loads as another C++ type" : "has no loader");
    } else if (product->failed && !product->dependencies.empty()) {
        node.standing = Standing::outdated;
        node.refusal = node.title() + ": its last build failed, so it may not fit what it depends on";
    } else {
        node.standing = Standing::loadable;
        node.refusal.clear();
    }
}

void Graph::plan() {
    while (!unplanned_.empty()) {
        Node& node = *unplanned_.front();
        unplanned_.pop_front();
        node.is_queued = false;
        plan(node);
    }
    has_news_ = true;
}

void Graph::plan(Node& node) {
    if (node.standing != Standing::loadable) {
        const bool stays = node.stored && node.standing != Standing::absent;
        set_wanted_edges(node, stays ? node.stored->edges : std::vector<Edge>());
        node.task.reset();
        if (node.state != LoadState::Failed || node.problem != node.refusal) {
            pending.insert(&node);
        } else {
            pending.erase(&node);
        }
        return;
    }

    const AnyHandle alive = node.table->handle(node);
    if (!alive) { // the game has updated the store itself
        forget(node);
        return;
    }
    const ProductInfo& product = *node.listing.product;
    Version version{product.hash, loaders_.choose(product)};
    for (const ProductKey& key : product.dependencies) {
        Edge& edge = version.edges.emplace_back(edge_to(key));
        edge.is_listed = edge.node->listing.product != nullptr;
    }
    if (version != node.wanted) {
        node.wanted.hash = version.hash;
        node.wanted.loader = version.loader;
        set_wanted_edges(node, std::move(version.edges));
        node.task.reset();
    }

    if (node.stored == node.wanted) {
        node.problem.clear();
        node.listing.snapshot.reset();
        pending.erase(&node);
    } else if (!node.task) {
        start(node);
    } else if (!node.is_busy() && node.read_error()) {
        pending.insert(&node); // for `retry`
    }
}

void Graph::start(Node& node) {
    pending.insert(&node);
    if (!node.wanted.loader) {
        return;
    }
    node.task = std::make_shared<Task>();
    node.task->product = node.listing.product;
    node.task->snapshot = node.listing.snapshot;
    node.task->loader = node.wanted.loader;
    node.has_newer_mounts = false;
    for (const Edge& edge : node.wanted.edges) {
        if (const Node& other = *edge.node; edge.is_listed) {
            AnyHandle lent;
            if (other.table->has_store()) {
                lent = detail::Ledger::count_apart(edge.handle);
                node.task->loans.push_back({edge.node, lent});
            }
            node.task->dependencies.push_back({other.listing.product, other.table->type(), std::move(lent)});
        }
    }
    workers_.start(node.task);
}

bool Graph::retry(bool check_files) {
    bool any = false;
    for (Node* node : pending) {
        const ReadError* error = node->is_busy() ? nullptr : node->read_error();
        if (error && (node->deserves_retry() ||
                      (check_files && node->waits_for_build() && stamp_of(error->file) != error->stamp))) {
            start(*node);
            any = true;
        }
    }
    return any;
}

} // namespace assetninja::loading
