// The assets that the game has asked for and all that they depend on, each with the version that the mounts have.
#pragma once

#include "loaders.hpp"
#include "node_table.hpp"

#include <deque>

namespace assetninja::loading {

/// It starts a task for each version that a store lacks. It never changes what the game sees: see commit.hpp.
class Graph {
public:
    Graph(const Mounts& mounts, const ServerOptions& options);

    void add_loader(std::string_view kind, Loader loader);
    const Loaders& loaders() const { return loaders_; }

    AnyHandle load(AssetType type, const AssetName& name);
    const Node* find(AssetType type, AnyId id) const;

    /// The number of nodes.
    std::size_t size() const;

    /// After a change to the mounts, looks up again every node that it may concern.
    void replan(const ChangedProducts& changed = {});

    /// Starts over with a node that has lost its asset and its edges.
    void load_again(Node& node);

    /// Starts again each task that could not read from mounts that have changed since, or with `check_files`, whose
    /// file has changed. Returns whether there was one.
    bool retry(bool check_files);

    /// After the stores' update.
    void forget_unused();

    /// Whether `pending` may hold something new since the last call.
    bool take_news() {
        const bool has_ended_tasks = workers_.take_news();
        return std::exchange(has_news_, false) || has_ended_tasks;
    }
    void drain() { workers_.drain(); }
    void close(std::shared_ptr<const MountSnapshot> snapshot) { workers_.close(std::move(snapshot)); }

    /// The nodes whose store lacks what is wanted, unless they have failed for want of it, and those that are outdated.
    Nodes pending;

    /// The nodes whose state is Failed.
    Nodes failed;

    /// At least one node of each cycle.
    Nodes on_cycles;

private:
    NodeTable* table_of(AssetType type) const;
    NodeTable& home_of(const Listing& listing);

    Edge hold(Node* node);
    Edge add(NodeTable& table, const AssetName& name, Listing listing);
    Edge edge_to(const ProductKey& key);
    void forget(Node& node);

    std::vector<Node*> nodes_concerned(const ChangedProducts& changed) const;
    void look_up_again(Node& node);
    void judge(Node& node, Listing listing);
    void plan();
    void plan(Node& node);
    void start(Node& node);

    const Mounts* mounts_;
    Loaders loaders_;
    std::vector<std::unique_ptr<NodeTable>> tables_; ///< The first has no store.
    std::deque<Node*> unplanned_;
    bool has_news_ = false;
    Workers workers_; ///< Last, so that no task outlives its loader.
};

/// Gives the node these edges, and keeps the other ends' `dependents` true.
void set_wanted_edges(Node& node, std::vector<Edge> edges);

} // namespace assetninja::loading
