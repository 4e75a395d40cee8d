#include "inspect/explain/explain.hpp"
#include "cli/subcommand.hpp"

namespace assetninja {

void add_explain(Subcommand program) {
    Subcommand command = program.add("explain", "Say why an asset was built, by what, and with which settings");
    const TargetChoice& targets = command.targets();
    const unsigned& jobs = command.parallel_jobs();
    const auto& assets = command.arguments("assets", "Sources, products, folders or patterns");
    const bool& as_json = command.flag("--json", "Print a JSON list");

    command.on_run([&] {
        if (assets.empty()) {
            throw Error("name a source or a product to explain");
        }
        Inspections inspections(targets.load(), jobs, {Question::About::sources, assets});
        Printer printer;
        print_explanations(inspections, find_subjects(inspections, assets), as_json, printer);
        printer.flush();
        return 0;
    });
}

} // namespace assetninja
