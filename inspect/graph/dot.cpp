#include "inspect/graph/formats.hpp"
#include "inspect/products.hpp"

#include <set>

namespace assetninja {
namespace {

/// In a label, Graphviz gives a meaning to a backslash and to an HTML entity.
std::string quote(std::string_view text) {
    const bool is_text = is_printable(text);
    std::string quoted = "\"";
    for (const char& c : text) {
        if (c == '"' || c == '\\') {
            quoted += '\\';
        }
        const bool is_unfit = !is_text && (c < ' ' || c > '~');
        quoted += c == '&' ? "&amp;" : is_unfit ? "?" : std::string_view(&c, 1);
    }
    return quoted + '"';
}

std::string_view style_of(Dependency::Kind kind) {
    using enum Dependency::Kind;
    return kind == product ? "dashed" : kind == hint || kind == order_only || kind == fingerprint ? "dotted" : "solid";
}

} // namespace

void print_dot(const Excerpt& excerpt, std::string_view prefix, Printer& printer) {
    const DependencyGraph& graph = excerpt.graph;
    // A job is drawn as its source.
    const auto drawn = [&](NodeId id) { return graph.node(id).product != nullptr ? id : graph.owner_of(id); };
    excerpt.for_each([&](NodeId owner, std::span<const Dependency* const> dependencies) {
        const Node node = graph.node(owner);
        const std::string platform = excerpt.target.platforms.size() > 1 ? " (" + node.platform->name.text() + ")" : "";
        printer.line("  {}{} [label={} shape={}]", prefix, owner, quote(std::string(node.name) + platform),
                     node.source != nullptr ? "box" : "note");
        for (const NodeId id : graph.parts_of(owner)) {
            if (const DeclaredProduct* product = graph.node(id).product) {
                printer.line("  {}{} [label={} + \"\\n\" + {}]", prefix, id, quote(product->path),
                             quote(describe_sub_id(*product)));
                printer.line("  {0}{1} -> {0}{2} [color=gray]", prefix, owner, id);
            }
        }
        std::set<Dependency> arrows;
        for (const Dependency* dependency : dependencies) {
            arrows.insert({drawn(dependency->from), drawn(dependency->to), dependency->kind});
        }
        for (const auto& [from, to, kind] : arrows) {
            printer.line("  {0}{1} -> {0}{2} [label={3} style={4}]", prefix, to, from, name_of(kind), style_of(kind));
        }
    });
}

} // namespace assetninja
