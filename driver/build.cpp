#include "driver/build.hpp"

#include "core/parallel.hpp"
#include "driver/intermediates.hpp"
#include "driver/publish.hpp"
#include "driver/run.hpp"
#include "driver/summary.hpp"
#include "generator/judge.hpp"
#include "generator/plan.hpp"

#include <fmt/format.h>

#include <charconv>
#include <future>

namespace assetninja {
namespace {

Summary conclude(Workspace& workspace, const Survey& survey, Graph& graph) {
    Summary summary = sum_up(graph, survey, workspace.console);
    summary.removed = publish(workspace, graph);
    if (workspace.records.has_news()) {
        workspace.console.tell(find_oddities(graph.sources(), survey));
    }
    if (!summary.is_empty()) {
        write_journal({workspace.start, workspace.elapsed(), workspace.threads, workspace.console.told()}, graph);
    }
    save_records(workspace, graph);
    if (workspace.records.was_empty()) {
        Console::print(describe_leftovers(graph.sources()));
    }
    return summary;
}

/// Plans and runs until nothing is stale, which usually takes one round. Gives up if files change under it.
std::optional<Summary> build_in_rounds(Workspace& workspace, const Survey& survey, const std::optional<Shard>& shard) {
    while (true) {
        SourceDependencies dependencies(workspace.target, workspace.records);
        ReplyCache cache(workspace.cache, workspace.target, dependencies);
        Planning planning = plan(survey, workspace.records, dependencies, cache);
        Console::print(planning.log);
        if (planning.is_disturbed) {
            return std::nullopt;
        }
        if (remove_dead_intermediates(workspace, planning)) {
            continue;
        }
        Graph graph(workspace.target, planning.sources);
        judge(graph, dependencies, workspace.threads);
        if (shard) {
            shard->skip_the_rest(graph);
        }

        const Next next = emit_and_run(workspace, survey, graph, dependencies, cache);
        if (next == Next::scan) {
            return std::nullopt;
        }
        if (next == Next::publish && !remove_misleading_intermediates(workspace, graph)) {
            return conclude(workspace, survey, graph);
        }
    }
}

bool run_steps(const Target& target, unsigned parallel_jobs, const std::optional<Shard>& shard) {
    Workspace workspace(target, parallel_jobs);
    const auto loading = std::async(std::launch::async, &Workspace::load, &workspace).share();
    std::optional<Summary> summary;
    for (int attempt = 0; !summary; ++attempt) {
        Scan scan = scan_sources(target, parallel_jobs);
        loading.get();
        const Survey survey(target, std::move(scan), workspace.records, parallel_jobs, attempt);
        summary = build_in_rounds(workspace, survey, shard);
    }
    workspace.cache.reset(); // waits for the uploads
    Console::print(summary->format(target.name, static_cast<double>(workspace.elapsed()) / 1e6));
    return summary->succeeded();
}

} // namespace

bool build(const Target& target, unsigned parallel_jobs) {
    return run_steps(target, parallel_jobs, std::nullopt);
}

bool build_shard(const Target& target, unsigned parallel_jobs, const Shard& shard) {
    if (!read_cache_settings().is_on) {
        throw Error("a shard does nothing but fill the cache, and the cache is off");
    }
    make_folders(target.state_dir);
    const TemporaryFolder folder(join(target.state_dir, "shard-"));
    const bool succeeded = run_steps(target.moved_to(folder.path()), parallel_jobs, shard);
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
