// A node is in use if it has more handles than the edges and the assets of other nodes account for, or if a node in use
// depends on it. The server knows its own edges, and it knows an asset's handles by its loans.

#include "cycles.hpp"

#include "graph.hpp"

namespace assetninja::loading {
namespace {

void for_each_edge(const Node& node, const auto& visit) {
    std::ranges::for_each(node.wanted.edges, visit);
    if (node.stored) {
        std::ranges::for_each(node.stored->edges, visit);
    }
}

/// `reached`, and all below them.
Nodes with_dependencies(Nodes reached) {
    for (std::vector<Node*> next(reached.begin(), reached.end()); !next.empty();) {
        const Node* node = next.back();
        next.pop_back();
        for_each_edge(*node, [&](const Edge& edge) {
            if (reached.insert(edge.node).second) {
                next.push_back(edge.node);
            }
        });
    }
    return reached;
}

/// Returns the task that has an asset which is not in its store yet, if the node has one.
Task* finished_task(const Node& node) {
    return node.is_busy() ? nullptr : node.task.get();
}

/// Visits the loans that nothing but the node's assets has a copy of. A lock lets the game reach an asset's handles.
void for_each_private_loan(const Node& node, const auto& visit) {
    const auto visit_private = [&](const std::vector<Loan>& loans) {
        for (const Loan& loan : loans) {
            if (loan.copies() <= loan.kept) {
                visit(loan);
            }
        }
    };
    if (!node.loans.empty() && !node.table->store()->has_holders(node.id)) {
        visit_private(node.loans);
    }
    if (const Task* task = finished_task(node)) {
        visit_private(task->loans);
    }
}

Nodes find_unused(const Nodes& suspects) {
    std::unordered_map<Node*, long> other_handles;
    for (const Node* node : suspects) {
        for_each_edge(*node, [&](const Edge& edge) {
            --other_handles.try_emplace(edge.node, edge.handle.use_count()).first->second;
        });
        for_each_private_loan(*node, [&](const Loan& loan) { --other_handles[loan.node]; }); // each goes with an edge
    }
    Nodes in_use;
    for (Node* node : suspects) {
        if (const auto count = other_handles.find(node); count == other_handles.end() || count->second > 0) {
            in_use.insert(node);
        }
    }
    in_use = with_dependencies(std::move(in_use));
    Nodes unused = suspects;
    std::erase_if(unused, [&](Node* node) { return in_use.contains(node); });
    return unused;
}

/// Leaves out the nodes that lead to no cycle. Those go by themselves, once the cycles above them have.
Nodes without_leaves(Nodes nodes) {
    std::unordered_map<Node*, std::size_t> edges_left;
    std::unordered_map<Node*, std::vector<Node*>> above;
    std::vector<Node*> leaves;
    for (Node* node : nodes) {
        for_each_edge(*node, [&](const Edge& edge) {
            if (nodes.contains(edge.node)) {
                ++edges_left[node];
                above[edge.node].push_back(node);
            }
        });
        if (!edges_left.contains(node)) {
            leaves.push_back(node);
        }
    }
    while (!leaves.empty()) {
        Node* leaf = leaves.back();
        leaves.pop_back();
        nodes.erase(leaf);
        for (Node* node : above[leaf]) {
            if (--edges_left[node] == 0) {
                leaves.push_back(node);
            }
        }
    }
    return nodes;
}

/// The loader may have put a handle elsewhere, or the game may have moved one out of the asset, or the asset out of its
/// store. A copy of the asset shows how many handles are really in it.
void count_kept_again(Node& node) {
    const AnyAssets& store = *node.table->store();
    std::vector<long> before(node.loans.size());
    std::ranges::transform(node.loans, before.begin(), &Loan::copies);
    if (const AnyAsset copy = store.clone(node.id); copy || !store.contains(node.id)) {
        for (std::size_t i = 0; i < before.size(); ++i) {
            node.loans[i].kept = node.loans[i].copies() - before[i];
        }
    }
}

void release(Node& node) {
    if (Task* task = finished_task(node)) { // a worker may still have the task itself
        task->asset = {};
        task->loans.clear();
    }
    node.task.reset();
    if (!node.loans.empty()) {
        node.table->remove(node);
        node.loans.clear();
    }
    set_wanted_edges(node, {});
    node.stored.reset();
}

} // namespace

std::vector<Released> release_unused_cycles(const Nodes& on_cycles) {
    const Nodes suspects = with_dependencies(on_cycles);
    const Nodes candidates = without_leaves(find_unused(suspects));
    if (candidates.empty()) {
        return {};
    }
    for (Node* node : candidates) {
        if (!node->loans.empty()) {
            count_kept_again(*node);
        }
    }
    std::vector<Released> released;
    for (Node* node : without_leaves(find_unused(suspects))) {
        release(*node);
        released.push_back({node->table, node->id});
    }
    return released;
}

} // namespace assetninja::loading
