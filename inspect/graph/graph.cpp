#include "inspect/graph/formats.hpp"

#include "core/sorted.hpp"

namespace assetninja {
namespace {

void print_text(Inspections& inspections, Inspection& inspection, const GraphQuestion& question, Printer& printer) {
    const auto qualify = [&](const Platform& platform) { return inspections.qualify(inspection, platform); };
    if (question.subjects.empty()) {
        print_list(Excerpt(inspection, question), qualify, printer);
        return;
    }
    const DependencyGraph graph(inspection);
    Shown shown;
    for (const Subject& subject : question.subjects) {
        if (subject.inspection == &inspection) {
            printer.line("{}{}", subject.source != nullptr ? subject.source->path.text() : subject.file,
                         qualify(*subject.platform));
            print_trees(graph, subject, question, shown, printer);
        }
    }
}

} // namespace

Excerpt::Excerpt(Inspection& inspection, const GraphQuestion& question)
    : target(inspection.target()), graph(inspection), is_whole_(question.subjects.empty()) {
    std::vector<NodeId> start;
    for (const Subject& subject : question.subjects) {
        for (const NodeId id : subject.inspection == &inspection ? graph.nodes_of(subject) : std::vector<NodeId>()) {
            start.push_back(id);
            chosen_.try_emplace(graph.owner_of(id));
        }
    }
    for (const Direction direction : question.directions) {
        DependencyGraph::Followed followed;
        for (const DependencyGraph::Step& step : graph.walk(start, direction, question.max_depth, followed)) {
            if (step.dependency != nullptr) {
                chosen_[graph.owner_of(step.dependency->from)].push_back(step.dependency);
                chosen_.try_emplace(graph.owner_of(step.dependency->to));
            }
        }
    }
    for (auto& [owner, dependencies] : chosen_) {
        std::ranges::sort(dependencies);
        remove_repeats(dependencies);
    }
}

void Excerpt::for_each(const Visit& visit) const {
    for (const auto& [owner, dependencies] : chosen_) {
        visit(owner, dependencies);
    }
    for (const NodeId owner : is_whole_ ? graph.owners() : std::vector<NodeId>()) {
        visit(owner, graph.dependencies_of(owner));
    }
}

void print_graph(Inspections& inspections, const GraphQuestion& question, GraphFormat format, Printer& printer) {
    if (format == GraphFormat::json) {
        JsonWriter json(printer);
        json.list([&] {
            for (Inspection& inspection : inspections) {
                print_json(Excerpt(inspection, question), json);
            }
        });
    } else if (format == GraphFormat::dot) {
        printer.line("digraph assets {{\n  rankdir=LR\n  node [fontname=Helvetica]\n  edge [fontname=Helvetica]");
        int number = 0;
        for (Inspection& inspection : inspections) {
            print_dot(Excerpt(inspection, question), fmt::format("t{}_", number++), printer);
        }
        printer.line("}}");
    } else {
        for (Inspection& inspection : inspections) {
            print_text(inspections, inspection, question, printer);
        }
    }
}

} // namespace assetninja
