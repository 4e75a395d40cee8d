#include "inspect/report/report.hpp"
#include "cli/subcommand.hpp"

namespace assetninja {

void add_report(Subcommand program) {
    Subcommand command = program.add("report", "Write a web page and a trace about the project and its last build");
    const TargetChoice& targets = command.targets();
    const unsigned& jobs = command.parallel_jobs();
    const auto& page = command.option("-o,--output", "The page (default: assetninja-report.html in the build folder)");
    const auto& trace = command.option("--trace", "The trace (default: assetninja-trace.json in the build folder)");
    const bool& as_json = command.flag("--json", "Print the totals as a JSON list, and write no file");
    command.exclude("--json", {"--output", "--trace"});

    command.on_run([&] {
        Inspections inspections(targets.load(), jobs);
        inspections.warn_if_outdated();
        const std::vector<Report> reports = gather_reports(inspections);
        Printer printer;
        if (as_json) {
            print_totals(reports, printer);
        } else {
            const std::string folder = inspections.begin()->target().localize("<build_root>");
            const std::string page_file = real_path(page.value_or(join(folder, "assetninja-report.html")));
            const std::string trace_file = real_path(trace.value_or(join(folder, "assetninja-trace.json")));
            print_to_file(page_file, [&](Printer& file) { print_page(reports, file); });
            print_to_file(trace_file, [&](Printer& file) { print_trace(reports, file); });
            printer.line("page:  {}\ntrace: {}", page_file, trace_file);
        }
        printer.flush();
        return 0;
    });
}

} // namespace assetninja
