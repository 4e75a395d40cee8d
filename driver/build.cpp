#include "driver/build.hpp"

#include "core/parallel.hpp"
#include "driver/conclude.hpp"
#include "driver/intermediates.hpp"
#include "driver/publish.hpp"
#include "driver/run.hpp"
#include "generator/plan/judge.hpp"
#include "generator/plan/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <future>

namespace assetninja {
namespace {

struct Attempt {
    std::optional<Summary> summary; ///< Nothing if it was disturbed, or has outgrown its focus.
    bool was_disturbed = false;     ///< Files have changed under it.
};

/// A plan that has been made is not asked for again, so what its builder had to say is told at once.
void tell_warnings(Planning& planning, Console& console) {
    Console::print(planning.log);
    for (const Source& source : planning.sources) {
        if (source.state == Source::State::planned) {
            console.tell(source.diagnostics);
        }
    }
}

/// Plans and runs until nothing is stale, which usually takes one round.
Attempt build_in_rounds(Workspace& workspace, const ProjectSnapshot& project, const Selection& selection) {
    const Focus* focus = project.focus;
    while (true) {
        for (const Builder& builder : project.builders) {
            builder.retire_outdated_processes();
        }
        SourceDependencies dependencies(workspace.target, workspace.records, workspace.watched);
        ReplyCache cache(workspace.cache, workspace.target, dependencies);
        Planning planning = plan(project, workspace.records, dependencies, cache);
        tell_warnings(planning, workspace.console);
        if (planning.is_disturbed || (focus != nullptr && !focus->holds(planning.sources))) {
            return {.was_disturbed = planning.is_disturbed};
        }
        if (focus == nullptr && remove_dead_intermediates(workspace, planning)) {
            continue;
        }
        Graph graph(workspace.target, planning.sources);
        judge(graph, dependencies, workspace.threads);
        if (selection) {
            selection(graph);
        }

        const bool may_select_more = selection && std::ranges::any_of(graph.jobs(), &Job::will_start);
        Next next = Next::plan;
        try {
            next = emit_and_run(workspace, project, graph, dependencies, cache);
        } catch (const Error&) {
            note_finished_jobs(workspace, graph);
            throw;
        }
        if (next != Next::publish) {
            note_finished_jobs(workspace, graph);
        }
        if (next == Next::scan) {
            return {.was_disturbed = true};
        }
        if (next == Next::publish && !may_select_more && !remove_misleading_intermediates(workspace, graph)) {
            return {focus != nullptr ? conclude_in_focus(workspace, project, graph, dependencies)
                                     : conclude(workspace, project, graph, dependencies)};
        }
    }
}

/// Looks at no more than the sources that differ from the baseline, and those that they concern.
Attempt build_changes(Workspace& workspace, const WatchState& found, Baseline& baseline) {
    const Target& target = workspace.target;
    if (baseline.setup != digest_setup(target, *found.scan, found.builders) || !is_as_published(workspace)) {
        return {};
    }
    SourceDependencies dependencies(target, workspace.records, workspace.watched);
    const auto focus = Focus::find(baseline, target, *found.scan, dependencies, workspace.threads, found.touched);
    if (!focus) {
        return {};
    }
    if (focus->is_empty() && !workspace.records.has_changes()) {
        return {Summary()};
    }
    remove_baseline(target);
    workspace.products.trust_list();
    const ProjectSnapshot project(target, workspace.threads, focus->scan(), found.builders, 0, &*focus);
    const Attempt attempt = build_in_rounds(workspace, project, {});
    if (attempt.summary) {
        workspace.records.save();
        write_baseline(baseline, target, *found.scan, found.builders);
    }
    return attempt;
}

void identify_builders(Workspace& workspace, std::vector<Builder>& builders) {
    std::vector<Builder> fresh =
        identify_builders(workspace.target, workspace.records, workspace.threads, workspace.watched);
    take_over_processes(fresh, builders);
    builders = std::move(fresh);
}

} // namespace

Summary build(Workspace& workspace, WatchState& state, const Selection& selection) try {
    const Target& target = workspace.target;
    auto reading = std::async(std::launch::async, [&] {
        workspace.records.load_all_but_sources();
        return selection ? std::nullopt : read_baseline(target);
    });
    if (!state.scan) {
        state.scan = scan_sources(target, workspace.threads);
    }
    std::optional<Baseline> baseline = reading.get();
    identify_builders(workspace, state.builders);

    Attempt attempt = baseline ? build_changes(workspace, state, *baseline) : Attempt();
    if (!attempt.summary) {
        baseline.reset();
        remove_baseline(target);
        workspace.load();
    }
    for (int disturbances = 0; !attempt.summary;) {
        if (attempt.was_disturbed) {
            ++disturbances;
            state.scan = scan_sources(target, workspace.threads);
            identify_builders(workspace, state.builders);
        }
        const ProjectSnapshot project(target, workspace.threads, *state.scan, state.builders, disturbances);
        attempt = build_in_rounds(workspace, project, selection);
    }
    workspace.cache.reset(); // waits for the uploads
    attempt.summary->seconds = static_cast<double>(workspace.elapsed()) / 1e6;
    return *attempt.summary;
} catch (const Error&) {
    publish_finished_jobs(workspace);
    throw;
}

bool build(const Target& target, unsigned parallel_jobs, const Selection& selection) {
    Workspace workspace(target, parallel_jobs);
    WatchState state;
    const Summary summary = build(workspace, state, selection);
    Console::print(summary.format(target.name));
    return summary.succeeded();
}

bool build_sources(const std::vector<Target>& targets, unsigned parallel_jobs, const std::vector<std::string>& names) {
    NamedSources sources(names);
    std::vector<Selection> selections; // all at once, since a build changes the working folder
    std::ranges::transform(targets, std::back_inserter(selections),
                           [&](const Target& target) { return sources.in(target); });
    bool succeeded = true;
    for (size_t i = 0; i < targets.size(); ++i) {
        succeeded = build(targets[i], parallel_jobs, selections[i]) && succeeded;
    }
    sources.require_all_found();
    return succeeded;
}

bool build_shard(const Target& target, unsigned parallel_jobs, const Shard& shard) {
    if (!read_cache_settings().is_on) {
        throw Error("a shard does nothing but fill the cache, and the cache is off");
    }
    make_folders(target.state_dir);
    const TemporaryFolder folder(join(target.state_dir, "shard-"));
    const bool succeeded = build(target.moved_to(folder.path()), parallel_jobs, shard);
    set_working_folder(target.state_dir); // or Windows would not remove the folder
    return succeeded;
}

unsigned default_parallel_jobs() {
    for (const char* name : {"ASSETNINJA_JOBS", "CMAKE_BUILD_PARALLEL_LEVEL"}) {
        if (const auto text = environment_variable(name)) {
            unsigned jobs = 0;
            const char* end = text->data() + text->size();
            if (std::from_chars(text->data(), end, jobs).ptr != end || jobs < 1 || jobs > max_parallel_jobs) {
                throw Error(fmt::format("{} must be a number from 1 to {}, not '{}'", name, max_parallel_jobs, *text));
            }
            return jobs;
        }
    }
    // GNU Make says how many jobs it was given, but not that it was given none.
    const std::string flags = " " + environment_variable("MAKEFLAGS").value_or("");
    const size_t option = flags.find(" -j");
    const auto jobs = option < flags.find(" -- ") ? std::strtoul(flags.c_str() + option + 3, nullptr, 10) : 0;
    return jobs >= 1 && jobs <= max_parallel_jobs ? static_cast<unsigned>(jobs) : core_count();
}

} // namespace assetninja
