#include "node_table.hpp"

namespace assetninja::loading {
namespace {

Node* find_in(const auto& index, const auto& key) {
    const auto found = index.find(key);
    return found == index.end() ? nullptr : &*found->second;
}

} // namespace

Edge NodeTable::add(const AssetName& name) {
    AnyHandle first = store_ ? store_->reserve() : ledger_.handle(ledger_.open(std::nullopt));
    auto& node = nodes_[first.id()] = std::make_unique<Node>(Node{.table = this, .id = first.id(), .name = name});
    if (const auto* key = std::get_if<ProductKey>(&name.value)) {
        set_key(*node, *key);
    }
    set_name(*node, name);
    return {node.get(), std::move(first)};
}

void NodeTable::erase(Node& node) {
    unlist_key(node);
    unlist_name(node);
    nodes_.erase(AnyId(node.id));
}

void NodeTable::set_key(Node& node, const ProductKey& key) {
    if (node.key != key) {
        unlist_key(node);
        node.key = key;
    }
    // Two names that found nothing may come to mean one product. Both nodes then load it, and the first is listed.
    Node*& listed = by_key_[key];
    if (!listed || (node.is_home && !listed->is_home)) {
        if (listed) {
            duplicates_.insert(listed);
        }
        listed = &node;
        duplicates_.erase(&node);
    } else if (listed != &node) {
        duplicates_.insert(&node);
    }
}

void NodeTable::set_name(Node& node, const AssetName& name) {
    if (!std::holds_alternative<ProductKey>(name.value)) {
        unlist_name(node);
        node.name = name;
        by_name_[name.value] = &node;
    }
}

void NodeTable::unlist_key(Node& node) {
    duplicates_.erase(&node);
    if (node.key && find(*node.key) == &node) {
        by_key_.erase(*node.key);
    }
}

void NodeTable::unlist_name(const Node& node) {
    if (find_named(node.name) == &node) {
        by_name_.erase(node.name.value);
    }
}

Node* NodeTable::find(AnyId id) const {
    return find_in(nodes_, id);
}

Node* NodeTable::find(const ProductKey& key) const {
    return find_in(by_key_, key);
}

Node* NodeTable::find_named(const AssetName& name) const {
    const auto* key = std::get_if<ProductKey>(&name.value);
    return key ? find(*key) : find_in(by_name_, name.value);
}

AnyHandle NodeTable::handle(const Node& node) {
    if (store_) {
        return store_->handle(node.id);
    }
    return ledger_.is_live(node.id) ? ledger_.handle(node.id) : AnyHandle();
}

void NodeTable::insert(const Node& node, AnyAsset asset) {
    if (store_) {
        static_cast<void>(store_->insert(node.id, std::move(asset))); // it fails only if nobody wants it any more
    }
}

void NodeTable::remove(const Node& node) {
    if (store_) {
        remove_(*store_, node.id);
    }
}

std::vector<Node*> NodeTable::take_unused() {
    std::vector<AnyEvent> events;
    if (store_) {
        events = store_->events();
    } else {
        ledger_.settle_drops([this](AnyId id) { ledger_.note_removed(id); });
        ledger_.publish(events);
    }
    std::vector<Node*> unused;
    for (const AnyEvent& event : events) {
        if (Node* node = event.kind == AssetEventKind::Unused ? find(event.id) : nullptr) {
            unused.push_back(node);
        }
    }
    return unused;
}

} // namespace assetninja::loading
