#include "driver/build.hpp"

#include "driver/intermediates.hpp"
#include "driver/publish.hpp"
#include "driver/run.hpp"

namespace assetninja {
namespace {

PlanHooks hooks_of(Workspace& workspace) {
    // A recorded plan is not asked for again, so its builder's log and warnings are printed at once.
    const auto tell_warnings = [&](Planning& planning) {
        Console::print(planning.log);
        for (const Source& source : planning.sources) {
            workspace.console.tell(source.state == Source::State::planned ? source.diagnostics
                                                                          : std::span<const Diagnostic>());
        }
    };
    return {tell_warnings, [&](Round& round) {
                workspace.fit_folders_to(round);
                return remove_dead_intermediates(workspace, round.planning);
            }};
}

Summary build_in_rounds(Workspace& workspace, ProjectSnapshot& project, const Selection& selection) {
    while (true) {
        const std::unique_ptr<Round> round = plan(project, hooks_of(workspace));
        switch (emit_and_run(workspace, *round, selection)) {
        case RoundEnd::finished:
            return publish(workspace, *round);
        case RoundEnd::more_to_do:
            break;
        case RoundEnd::files_changed:
            project.look_again();
            break;
        }
    }
}

} // namespace

Summary build(Workspace& workspace, WatchState& state, const Selection& selection) {
    ProjectSnapshot project(workspace.target, workspace.threads, workspace.records, workspace.cache, state);
    selection.add_to(project.scope);
    if (project.scope.is_empty() && !workspace.records.has_changes() && !selection.choose) {
        return {};
    }
    remove_index(workspace.target);
    try {
        Summary summary = build_in_rounds(workspace, project, selection);
        workspace.cache.reset(); // waits for the uploads
        summary.seconds = static_cast<double>(workspace.elapsed()) / 1e6;
        return summary;
    } catch (const Error&) {
        publish_finished_jobs(workspace);
        throw;
    }
}

bool build(const Target& target, unsigned parallel_jobs, const Selection& selection) {
    Workspace workspace(target, parallel_jobs);
    WatchState state;
    const Summary summary = build(workspace, state, selection);
    Console::print(summary.format(target.name));
    return summary.succeeded();
}

} // namespace assetninja
