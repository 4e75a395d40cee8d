#include "driver/conclude.hpp"

#include "driver/publish.hpp"

namespace assetninja {
namespace {

/// The warnings hold in every build, so one with nothing new leaves them out.
void sign_off(Workspace& workspace, const ProjectSnapshot& project, Graph& graph, const Summary& summary,
              std::span<const Diagnostic> warnings) {
    if (workspace.records.has_changes() || summary.removed > 0) {
        workspace.console.tell(project.scan.warnings);
        workspace.console.tell(warnings);
    }
    if (!summary.is_empty()) {
        write_journal({workspace.start, workspace.elapsed(), workspace.threads, workspace.console.told()}, graph);
    }
}

} // namespace

Summary conclude(Workspace& workspace, const ProjectSnapshot& project, Graph& graph, SourceDependencies& dependencies) {
    Summary summary = sum_up(graph, project, workspace.console);
    summary.removed = publish(workspace, graph);
    std::vector<Diagnostic> warnings = find_warnings(graph, project);
    sign_off(workspace, project, graph, summary, warnings);
    if (workspace.records.was_empty()) {
        Console::print(describe_leftovers(graph.sources()));
    }
    save_records(workspace, graph);
    if (auto baseline = make_baseline(graph, project, dependencies)) {
        baseline->warnings = std::move(warnings);
        write_baseline(*baseline, project.target, project.scan, project.builders);
    }
    return summary;
}

std::optional<Summary> conclude_in_focus(Workspace& workspace, const ProjectSnapshot& project, Graph& graph,
                                         SourceDependencies& dependencies) {
    if (!project.focus->update_baseline(graph, dependencies) || !publish_changes(workspace, graph)) {
        return std::nullopt;
    }
    const Summary summary = sum_up(graph, project, workspace.console);
    sign_off(workspace, project, graph, summary, project.focus->baseline().warnings);
    return summary;
}

} // namespace assetninja
