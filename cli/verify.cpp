#include "inspect/verify/verify.hpp"
#include "cli/subcommand.hpp"

namespace assetninja {

void add_verify(Subcommand program) {
    Subcommand command = program.add("verify", "Run jobs again, to find builders and cache entries that are not right");
    const TargetChoice& targets = command.targets();
    const unsigned& jobs = command.parallel_jobs();
    const auto& assets = command.arguments("assets", "Sources, products, folders or patterns (default: all)");
    const bool& as_json = command.flag("--json", "Print a JSON list");

    command.on_run([&] {
        Inspections inspections(
            targets.load(), jobs,
            {assets.empty() ? Question::About::everything : Question::About::sources, assets, /*runs_jobs=*/true});
        const std::vector<Subject> subjects = find_subjects(inspections, assets);
        std::vector<Verification> results;
        for (Inspection& inspection : inspections) {
            results.push_back(verify(inspection, subjects));
        }
        Printer printer;
        if (JsonWriter json(printer); as_json) {
            json.list([&] { std::ranges::for_each(results, [&](auto& result) { write_json(result, json); }); });
        } else {
            std::ranges::for_each(results, [&](auto& result) { print_text(result, printer); });
        }
        printer.flush();
        return std::ranges::all_of(results, &Verification::has_passed) ? 0 : 1;
    });
}

} // namespace assetninja
