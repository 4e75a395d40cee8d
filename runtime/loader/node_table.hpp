#pragma once

#include "node.hpp"

#include <map>
#include <unordered_map>

namespace assetninja::loading {

struct ProductKeyHash {
    std::size_t operator()(const ProductKey& key) const { return std::hash<StableId>{}(key.asset_id) + key.sub_id; }
};

/// The nodes of one store. One table has no store: its nodes are the products that have no loader, and the
/// dependencies that no mount has. It keeps count of their handles itself.
class NodeTable {
public:
    NodeTable() = default;
    explicit NodeTable(const Loader& loader) : store_(loader.store), remove_(loader.remove) {}

    bool has_store() const { return store_ != nullptr; }
    AnyAssets* store() const { return store_; }
    AssetType type() const { return store_ ? store_->type() : AssetType(); }

    /// A new node, and the first handle to it.
    Edge add(const AssetName& name);
    void erase(Node& node);

    void set_key(Node& node, const ProductKey& key);
    void set_name(Node& node, const AssetName& name);

    Node* find(AnyId id) const;
    Node* find(const ProductKey& key) const;
    Node* find_named(const AssetName& name) const;
    const auto& nodes() const { return nodes_; }

    /// The nodes that `find` does not give for their key, because another had it first.
    const Nodes& duplicates() const { return duplicates_; }

    /// Null if the node's last handle has gone, and the store has taken note.
    AnyHandle handle(const Node& node);

    void insert(const Node& node, AnyAsset asset);
    void remove(const Node& node);

    /// After the store's update: the nodes that have lost their last handle.
    std::vector<Node*> take_unused();

private:
    void unlist_key(Node& node);
    void unlist_name(const Node& node);

    AnyAssets* store_ = nullptr;
    void (*remove_)(AnyAssets&, AnyId) = nullptr;
    detail::Ledger ledger_;
    std::unordered_map<AnyId, std::unique_ptr<Node>> nodes_;
    std::unordered_map<ProductKey, Node*, ProductKeyHash> by_key_;
    Nodes duplicates_;
    std::map<decltype(AssetName::value), Node*> by_name_;
};

} // namespace assetninja::loading
