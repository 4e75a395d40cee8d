#include "driver/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace assetninja {
namespace {

void count(const Job& job, Summary& summary, Console& console) {
    if (const auto ending = ending_of(job)) {
        ++summary.count_of(*ending);
    }
    if (job.verdict == Verdict::failed) {
        const Progress& progress = job.record->progress;
        console.tell(job.errors.empty() && progress.failure ? progress.failure->diagnostics : job.errors);
    }
}

void find_dead_ends(Graph& graph, const Job& job, std::vector<Diagnostic>& warnings) {
    for (const ProductDependency& dependency : job.record->product_dependencies) {
        const auto [sources, is_glob] = graph.sources().select(job.platform(), dependency.source);
        if (is_glob || (!sources.empty() && sources.front()->state != Source::State::planned) ||
            !graph.resolve(job.platform(), dependency).empty()) {
            continue;
        }
        const std::string which = dependency.sub_id ? fmt::format(" with SubId {}", format_as(*dependency.sub_id)) : "";
        const std::string cause = sources.empty()
                                      ? fmt::format("there is no source '{}'{}", dependency.source,
                                                    graph.sources().note_on_missing(job.platform(), dependency.source))
                                      : fmt::format("'{}' ships no product{}{}", dependency.source, which,
                                                    note("it has " + list_sub_ids(*sources.front())));
        warnings.push_back({Severity::warning, "a product dependency leads nowhere: " + cause, job.source->location()});
    }
}

std::string format_counts(std::string_view what, const std::map<std::string, size_t>& by_extension) {
    std::vector<std::string> parts;
    parts.reserve(by_extension.size());
    for (const auto& [extension, files] : by_extension) {
        parts.push_back(fmt::format("{} {}", files, extension.empty() ? "without extension" : extension));
    }
    return parts.empty() ? "" : fmt::format("{}: {}\n", what, fmt::join(parts, ", "));
}

} // namespace

size_t& Summary::count_of(Journal::Ending ending) {
    return *std::array{&built, &restored, &pruned, &failed, &waiting}[static_cast<size_t>(ending)];
}

std::string Summary::format(const std::string& target) const {
    if (is_empty()) {
        return fmt::format("{}: up to date\n", target);
    }
    return fmt::format("{}: {} built, {} restored, {} pruned, {} failed{}{} in {:.2f} s\n", target, built, restored,
                       pruned, failed, waiting > 0 ? fmt::format(", {} waiting", waiting) : "",
                       removed > 0 ? fmt::format(", {} removed", removed) : "", seconds);
}

Summary sum_up(Graph& graph, const ProjectSnapshot& project, Console& console) {
    Summary summary;
    for (const Source& source : graph.sources()) {
        // What is wrong with an outdated intermediate may not be wrong with the next one.
        const bool is_final =
            source.depth == 0 || (source.producer != nullptr && source.producer->verdict == Verdict::current);
        if (is_final && !source.is_skipped) {
            console.tell(source.diagnostics);
            summary.failed += source.state == Source::State::failed ? 1 : 0;
        }
        for (const Job& job : source.jobs) {
            count(job, summary, console);
        }
    }
    const bool is_whole = std::ranges::none_of(graph.sources(), &Source::is_skipped);
    for (const Diagnostic& diagnostic : project.settings.diagnostics()) {
        if (is_whole && diagnostic.severity == Severity::error) {
            const std::string untold = console.take_untold({&diagnostic, 1}); // the file applies to no source
            Console::print(untold);
            summary.failed += untold.empty() ? 0 : 1;
        }
    }
    return summary;
}

std::vector<Diagnostic> find_warnings(Graph& graph, const ProjectSnapshot& project) {
    Sources& sources = graph.sources();
    std::vector<Diagnostic> warnings = project.settings.diagnostics();
    for (const Job& job : graph.jobs()) {
        if (job.verdict == Verdict::current) {
            find_dead_ends(graph, job, warnings);
        }
    }
    for (const auto& [subject, file] : project.settings.files_for_one_source()) {
        const auto has_it = [&path = subject](const std::string& dir) { return stat_file(join(dir, path)).is_file(); };
        if (sources.with_path(subject).empty() && std::ranges::none_of(project.target.source_dirs, has_it)) {
            warnings.push_back({Severity::warning,
                                fmt::format("these settings apply to nothing: there is no source '{}'", subject) +
                                    sources.note_on_missing(project.target.platforms.front(), subject),
                                file});
        }
    }
    for (const Builder& builder : project.builders) {
        const auto has_builder = [&](const Source& source) {
            return source.state == Source::State::failed ||
                   std::ranges::count(source.assignments, &builder, &Assignment::builder) > 0;
        };
        if (!builder.config->is_implied && std::ranges::none_of(sources, has_builder)) {
            warnings.push_back(
                {Severity::warning,
                 fmt::format("builder '{}' takes no source of '{}'", builder.name(), project.target.name) +
                     note(fmt::format("its patterns are: {}", fmt::join(builder.description.patterns, " ")))});
        }
    }
    return warnings;
}

std::string describe_leftovers(Sources& sources) {
    std::map<std::string, size_t> copied;
    std::map<std::string, size_t> skipped;
    const SourcePath* previous = nullptr;
    for (const Source& source : sources) {
        if ((previous == nullptr || *previous != source.path) && source.state == Source::State::planned) {
            if (source.assignments.empty()) {
                ++skipped[fold_case(extension_of(source.path.text()))];
            } else if (source.assignments.front().builder->name() == "copy") {
                ++copied[fold_case(extension_of(source.path.text()))];
            }
        }
        previous = &source.path;
    }
    return format_counts("copied as they are", copied) + format_counts("not built by themselves", skipped);
}

} // namespace assetninja
