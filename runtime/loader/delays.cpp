#include "delays.hpp"

#include <algorithm>

namespace assetninja::loading {
namespace {

class Finder {
public:
    explicit Finder(const Nodes& pending) : pending_(&pending) {}

    /// Delays the node and all that wants it. Returns the pending ones that had no delay.
    std::vector<Node*> delay(Node* first, Delay why) {
        std::vector<Node*> reached;
        for (next_.push_back(first); !next_.empty();) {
            Node* node = next_.back();
            next_.pop_back();
            if (delays.try_emplace(node, why).second) {
                next_.insert(next_.end(), node->dependents.begin(), node->dependents.end());
                if (pending_->contains(node)) {
                    reached.push_back(node);
                }
            }
        }
        return reached;
    }

    /// Holds back each change that the stored version of `stuck` could meet, and each that could meet those.
    void hold(Node* stuck) {
        for (std::vector<Node*> old{stuck}; !old.empty();) {
            Node* node = old.back();
            old.pop_back();
            if (!kept_.insert(node).second) {
                continue;
            }
            if (would_change(*node)) {
                const std::vector<Node*> above = delay(node, {Delay::Kind::held, stuck});
                std::ranges::copy_if(above, std::back_inserter(old), &Node::is_settled);
            }
            if (node->stored) {
                std::ranges::transform(node->stored->edges, std::back_inserter(old), &Edge::node);
            }
        }
    }

    std::unordered_map<Node*, Delay> delays;

private:
    bool would_change(Node& node) const {
        const bool is_last_good =
            node.standing == Standing::outdated && node.stored && node.stored->hash == node.listing.product->hash;
        return pending_->contains(&node) && !is_last_good;
    }

    const Nodes* pending_;
    Nodes kept_;
    std::vector<Node*> next_;
};

} // namespace

std::unordered_map<Node*, Delay> find_delays(const Nodes& pending, bool expects_builds) {
    // Each node is looked at once, since a task may end meanwhile.
    std::vector<Node*> stuck;
    std::vector<Node*> waiting;
    std::vector<Node*> busy;
    for (Node* node : pending) {
        if (node->is_busy() || node->deserves_retry()) {
            busy.push_back(node);
        } else if (expects_builds && node->waits_for_build()) {
            waiting.push_back(node);
        } else if (node->stored && node->standing != Standing::absent && !node->failure().empty()) {
            stuck.push_back(node);
        }
    }

    Finder finder(pending);
    for (Node* node : stuck) {
        finder.hold(node);
    }
    std::optional<Delay> of_build;
    const auto delay_all = [&](const std::vector<Node*>& causes, Delay::Kind kind) {
        for (Node* cause : causes) {
            if (std::ranges::any_of(finder.delay(cause, {kind, cause}), &Node::is_settled) && !of_build) {
                of_build = Delay{kind, cause};
            }
        }
    };
    delay_all(waiting, Delay::Kind::waiting);
    delay_all(busy, Delay::Kind::busy);

    const Nodes staying(stuck.begin(), stuck.end());
    for (Node* node : pending) {
        if (of_build && node->is_settled() && !staying.contains(node)) {
            finder.delay(node, *of_build);
        }
    }
    for (Node* node : stuck) {
        finder.delays[node] = {Delay::Kind::held, node};
    }
    return std::move(finder.delays);
}

} // namespace assetninja::loading
