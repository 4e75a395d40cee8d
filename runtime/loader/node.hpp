// What the server knows of one asset: what its store has, what the mounts want it to have, and the way between.
#pragma once

#include "mounts.hpp"
#include "workers.hpp"

#include <unordered_set>

namespace assetninja::loading {

class NodeTable;

/// A dependency. The handle keeps its node, and its asset, alive.
struct Edge {
    Node* node = nullptr;
    AnyHandle handle;
    bool is_listed = false; ///< Whether a mount has the product, so that a loader is told of it.

    friend bool operator==(const Edge& left, const Edge& right) {
        return left.node == right.node && left.is_listed == right.is_listed;
    }
};

/// All that a loader's result depends on.
struct Version {
    StableId hash;
    const Loader* loader = nullptr; ///< Null if the product is only a link to its dependencies.
    std::vector<Edge> edges;

    friend bool operator==(const Version&, const Version&) = default;
};

enum class Standing {
    loadable,
    absent,     ///< No mount has it, or not for this store. A loaded asset is removed.
    outdated,   ///< Its build failed, so its dependencies may have moved on without it. A loaded asset stays.
    unreadable, ///< A catalog is damaged. A loaded asset stays.
};

struct Node {
    NodeTable* table = nullptr;
    AnyId id;
    AssetName name;                ///< As the game asked for it. It counts only while `key` finds nothing.
    std::optional<ProductKey> key; ///< Of the last product that it was.

    // What the mounts say.
    Listing listing; ///< Without its snapshot once nothing is left to read, so that an old catalog can be closed.
    Standing standing = Standing::absent;
    std::string refusal;  ///< Why it is not loadable.
    bool is_home = false; ///< Whether a dependency on `key` means a node in this table.
    Version wanted;
    std::unordered_set<Node*> dependents; ///< Those whose `wanted` has an edge to it.

    // The way there.
    std::shared_ptr<Task> task;
    bool has_newer_mounts = false; ///< Than its task has.
    bool is_queued = false;        ///< For Graph::plan.

    // What the game sees.
    std::optional<Version> stored;
    std::vector<Loan> loans; ///< The handles that the stored asset holds.
    LoadState state = LoadState::Loading;
    std::string problem;       ///< Its own.
    std::string problem_below; ///< Why it is Incomplete.

    /// Whether the game has seen it arrive or fail. From then on it changes only together with the rest of a build.
    bool is_settled() const { return state != LoadState::Loading && state != LoadState::Waiting; }

    bool is_busy() const { return task && !task->is_done; }

    /// These are for a node that is not busy.
    const ReadError* read_error() const { return task && task->read_error ? &*task->read_error : nullptr; }
    bool deserves_retry() const { return read_error() && has_newer_mounts; }
    bool waits_for_build() const { return read_error() && !read_error()->file.empty(); }

    /// Why it cannot have `wanted`, or empty.
    const std::string& failure() const {
        if (!task) {
            return refusal;
        }
        return read_error() ? read_error()->message : task->loader_error;
    }

    std::string title() const { return listing.product ? listing.product->path : name.text(); }
    std::string error_below() const { return problem_below.empty() ? "" : title() + ": needs " + problem_below; }
};

using Nodes = std::unordered_set<Node*>;

} // namespace assetninja::loading
