// The ways to print a part of a graph.
#pragma once

#include "inspect/graph/graph.hpp"

namespace assetninja {

/// Some of a graph's sources and names, each with some of its dependencies.
class Excerpt {
public:
    /// Takes what `question` reaches in `inspection`.
    Excerpt(Inspection& inspection, const GraphQuestion& question);

    using Visit = std::function<void(NodeId owner, std::span<const Dependency* const>)>;
    void for_each(const Visit& visit) const;

    const Target& target;
    const DependencyGraph graph;

private:
    bool is_whole_;
    std::map<NodeId, std::vector<const Dependency*>> chosen_;
};

/// Prints the statements of a digraph. Its nodes' names start with `prefix`.
void print_dot(const Excerpt& excerpt, std::string_view prefix, Printer& printer);

/// Writes the excerpt as the items of a JSON list.
void print_json(const Excerpt& excerpt, JsonWriter& json);

/// Prints each source with its dependencies.
void print_list(const Excerpt& excerpt, const std::function<std::string(const Platform&)>& qualify, Printer& printer);

/// What the trees so far have followed to the end. To repeat it for each subject could be quadratic.
using Shown = std::map<Direction, DependencyGraph::Followed>;

/// Prints A subject's products, and a tree for each direction.
void print_trees(const DependencyGraph& graph, const Subject& subject, const GraphQuestion& question, Shown& shown,
                 Printer& printer);

} // namespace assetninja
