#include "inspect/graph/graph.hpp"
#include "cli/subcommand.hpp"

namespace assetninja {

void add_graph(Subcommand program) {
    Subcommand command = program.add("graph", "Show what assets depend on, and what depends on them");
    const TargetChoice& targets = command.targets();
    const unsigned& jobs = command.parallel_jobs();
    const auto& assets = command.arguments("assets", "Sources, products, folders or patterns (default: all)");
    const bool& dependencies = command.flag("--dependencies", "Only what they depend on");
    const bool& dependents = command.flag("--dependents", "Only what depends on them");
    const auto& depth = command.number("--depth", "How many steps to follow (default: all)");
    const bool& unpacked = command.flag("--unpacked", "List the products that no pack reaches");
    const bool& as_dot = command.flag("--dot", "Print a graph for Graphviz");
    const bool& as_json = command.flag("--json", "Print a JSON list");
    command.exclude("--dot", {"--json"});
    command.exclude("--unpacked", {"assets", "--dot"});
    command.require("assets", {"--dependencies", "--dependents", "--depth"});

    command.on_run([&] {
        Inspections inspections(targets.load(), jobs);
        GraphQuestion question{find_subjects(inspections, assets)};
        question.max_depth = depth.value_or(question.max_depth);
        if (dependencies || !dependents) {
            question.directions.push_back(Direction::dependencies);
        }
        if (dependents || !dependencies) {
            question.directions.push_back(Direction::dependents);
        }
        inspections.warn_if_outdated();

        Printer printer;
        if (unpacked) {
            print_unpacked(inspections, as_json, printer);
        } else {
            const GraphFormat format = as_json ? GraphFormat::json : as_dot ? GraphFormat::dot : GraphFormat::text;
            print_graph(inspections, question, format, printer);
        }
        printer.flush();
        return 0;
    });
}

} // namespace assetninja
