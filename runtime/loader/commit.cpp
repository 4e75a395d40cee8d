#include "commit.hpp"

#include "delays.hpp"

namespace assetninja::loading {
namespace {

/// `changed`, and the settled nodes above them. The game has not got the edges of one that is pending.
Nodes with_dependents(const Nodes& changed, const Nodes& pending) {
    Nodes all = changed;
    for (std::vector<Node*> next(changed.begin(), changed.end()); !next.empty();) {
        const Node* node = next.back();
        next.pop_back();
        for (Node* above : node->dependents) {
            if (above->is_settled() && !pending.contains(above) && all.insert(above).second) {
                next.push_back(above);
            }
        }
    }
    return all;
}

/// As far as cycles allow. A node of each cycle goes into `on_cycles`.
std::vector<Node*> dependencies_first(Nodes unvisited, Nodes& on_cycles) {
    std::vector<Node*> order;
    std::vector<std::pair<Node*, std::size_t>> path; // each with the number of its edges that have been followed
    Nodes on_path;
    const auto enter = [&](Node* node) {
        if (unvisited.erase(node) > 0) {
            path.emplace_back(node, 0);
            on_path.insert(node);
        } else if (on_path.contains(node)) {
            on_cycles.insert(node);
        }
    };
    while (!unvisited.empty()) {
        for (enter(*unvisited.begin()); !path.empty();) {
            auto& [node, followed] = path.back();
            if (followed < node->wanted.edges.size()) {
                enter(node->wanted.edges[followed++].node);
            } else {
                order.push_back(node);
                on_path.erase(node);
                path.pop_back();
            }
        }
    }
    return order;
}

/// The stored ones of `affected` that reach a failed node, each with that node's problem.
std::unordered_map<Node*, std::string> find_incomplete(const Nodes& affected) {
    std::unordered_map<Node*, std::string> causes;
    std::vector<Node*> next;
    const auto mark = [&](Node* node, const std::string& cause) {
        if (node->stored && affected.contains(node) && causes.try_emplace(node, cause).second) {
            next.push_back(node);
        }
    };
    for (Node* node : affected) {
        for (const Edge& edge : node->stored ? std::span(node->stored->edges) : std::span<Edge>()) {
            if (edge.node->state == LoadState::Failed) {
                mark(node, edge.node->problem);
            } else if (edge.node->state == LoadState::Incomplete && !affected.contains(edge.node)) {
                mark(node, edge.node->problem_below);
            }
        }
    }
    while (!next.empty()) {
        Node* node = next.back();
        next.pop_back();
        for (Node* above : node->dependents) {
            mark(above, causes[node]);
        }
    }
    return causes;
}

class Committer {
public:
    void explain(Node& node, const Delay& delay) {
        if (delay.kind == Delay::Kind::busy) {
            return;
        }
        const bool is_stuck = delay.kind == Delay::Kind::held && delay.cause == &node;
        const std::string& cause = delay.cause->failure();
        if (!node.is_settled()) {
            node.state = LoadState::Waiting;
        }
        complain(node, is_stuck ? LoadEventKind::Failed : LoadEventKind::Waiting,
                 delay.cause == &node ? cause : node.title() + ": waits for " + cause);
    }

    void bring_in(Node& node) {
        if (!node.failure().empty()) {
            if (std::exchange(node.stored, std::nullopt)) {
                node.table->remove(node);
                node.loans.clear();
            }
            if (std::exchange(node.state, LoadState::Failed) != LoadState::Failed) {
                node.problem.clear();
            }
            node.problem_below.clear();
            complain(node, LoadEventKind::Failed, node.failure());
            return; // its task stays, as the record that this version has been tried
        }
        if (const std::shared_ptr<Task> task = std::exchange(node.task, nullptr)) {
            node.table->insert(node, std::move(task->asset));
            node.loans = std::move(task->loans);
        }
        node.listing.snapshot.reset();
        node.stored = node.wanted;
        node.state = LoadState::Loaded;
        node.problem.clear();
    }

    /// `cause` is null if all that the node depends on is there.
    void announce(Node& node, const std::string* cause) {
        node.state = cause ? LoadState::Incomplete : LoadState::Loaded;
        const std::string before = std::exchange(node.problem_below, cause ? *cause : "");
        if (!cause && node.table->has_store()) {
            notices.push_back({node.table, node.id, LoadEventKind::Loaded});
        } else if (cause && *cause != before) {
            notices.push_back({node.table, node.id, LoadEventKind::Failed, node.error_below()});
        }
    }

    std::vector<Notice> notices;

private:
    void complain(Node& node, LoadEventKind kind, const std::string& problem) {
        if (node.problem != problem) {
            node.problem = problem;
            notices.push_back({node.table, node.id, kind, problem});
        }
    }
};

/// A version that is held back may close a cycle, which would keep the cause of the delay loaded for good.
void note_held_cycles(const std::unordered_map<Node*, Delay>& delays, Nodes& on_cycles) {
    Nodes held;
    for (const auto& [node, delay] : delays) {
        if (delay.kind == Delay::Kind::held) {
            held.insert(node);
        }
    }
    dependencies_first(std::move(held), on_cycles);
}

} // namespace

std::vector<Notice> commit(Graph& graph, bool expects_builds) {
    const auto delays = find_delays(graph.pending, expects_builds);
    note_held_cycles(delays, graph.on_cycles);
    Committer committer;
    Nodes ready;
    for (Node* node : graph.pending) {
        if (const auto delay = delays.find(node); delay != delays.end()) {
            committer.explain(*node, delay->second);
        } else {
            ready.insert(node);
        }
    }

    const Nodes affected = with_dependents(ready, graph.pending);
    const std::vector<Node*> order = dependencies_first(affected, graph.on_cycles);
    for (Node* node : order) {
        if (ready.contains(node)) {
            committer.bring_in(*node);
            graph.pending.erase(node);
            if (node->state == LoadState::Failed) {
                graph.failed.insert(node);
            } else {
                graph.failed.erase(node);
            }
        }
    }
    const auto incomplete = find_incomplete(affected);
    for (Node* node : order) {
        if (node->stored) {
            const auto cause = incomplete.find(node);
            committer.announce(*node, cause == incomplete.end() ? nullptr : &cause->second);
        }
    }
    return std::move(committer.notices);
}

} // namespace assetninja::loading
