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

} // namespace

void release_unused_cycles(const Nodes& on_cycles) {
    const Nodes suspects = with_dependencies(on_cycles);
    std::unordered_map<Node*, long> other_handles;
    for (const Node* node : suspects) {
        for_each_edge(*node, [&](const Edge& edge) {
            --other_handles.try_emplace(edge.node, edge.handle.use_count()).first->second;
        });
    }
    Nodes wanted;
    for (Node* node : suspects) {
        if (const auto count = other_handles.find(node); count == other_handles.end() || count->second > 0) {
            wanted.insert(node);
        }
    }
    wanted = with_dependencies(std::move(wanted));
    for (Node* node : suspects) {
        if (!wanted.contains(node)) {
            set_wanted_edges(*node, {});
            node->stored.reset();
        }
    }
}

} // namespace assetninja::loading
