#include "driver/conclude.hpp"

#include "driver/publish.hpp"

namespace assetninja {
namespace {

/// The warnings hold in every build, so one with nothing new leaves them out.
void sign_off(Workspace& workspace, const Survey& survey, Graph& graph, const Summary& summary,
              std::span<const Diagnostic> warnings) {
    if (workspace.records.has_news() || summary.removed > 0) {
        workspace.console.tell(survey.scan.warnings);
        workspace.console.tell(warnings);
    }
    if (!summary.is_empty()) {
        write_journal({workspace.start, workspace.elapsed(), workspace.threads, workspace.console.told()}, graph);
    }
}

} // namespace

Summary conclude(Workspace& workspace, const Survey& survey, Graph& graph, SourceDependencies& dependencies) {
    Summary summary = sum_up(graph, survey, workspace.console);
    summary.removed = publish(workspace, graph);
    std::vector<Diagnostic> warnings = find_oddities(graph, survey);
    sign_off(workspace, survey, graph, summary, warnings);
    if (workspace.records.was_empty()) {
        Console::print(describe_leftovers(graph.sources()));
    }
    save_records(workspace, graph);
    if (auto baseline = make_baseline(graph, survey, dependencies)) {
        baseline->warnings = std::move(warnings);
        write_baseline(*baseline, survey.target, survey.scan, survey.builders);
    }
    return summary;
}

std::optional<Summary> conclude_in_focus(Workspace& workspace, const Survey& survey, Graph& graph,
                                         SourceDependencies& dependencies) {
    if (!survey.focus->update_baseline(graph, dependencies) || !publish_changes(workspace, graph)) {
        return std::nullopt;
    }
    const Summary summary = sum_up(graph, survey, workspace.console);
    sign_off(workspace, survey, graph, summary, survey.focus->baseline().warnings);
    return summary;
}

} // namespace assetninja
