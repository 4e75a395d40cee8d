#include "generator/project/builders.hpp"

#include "core/parallel.hpp"
#include "generator/project/identity.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assetninja {
namespace {

/// A source path becomes the file that it stands for, so that an editor can jump there.
std::string file_of(const std::string& source, const Platform& platform) {
    const auto dir = std::ranges::find_if(
        platform.source_dirs, [&](const std::string& folder) { return stat_file(resolve(folder, source)).exists(); });
    return dir == platform.source_dirs.end() ? source : resolve(*dir, source);
}

} // namespace

std::optional<std::string> Builder::find_disturbed() const {
    const auto changed =
        std::ranges::find_if(files, [](const auto& file) { return try_to_stat(file.first) != file.second; });
    return changed == files.end() ? std::nullopt : std::optional(changed->first);
}

void Builder::retire_outdated_processes() const {
    for (BuilderHost* any : {host.get(), launched_host.get()}) {
        if (any != nullptr) {
            any->retire_outdated();
        }
    }
}

bool Builder::has_stand_in_for(std::string_view path) const {
    const auto has_it = [&](const std::string& folder) { return is_or_is_inside(path, folder); };
    const auto is_in = [&](std::string_view folder) { return path.find(folder) != std::string_view::npos; };
    return (config->identity && installed.contain(path)) ||
           (std::ranges::any_of(standard_folders, has_it) && !is_in("/site-packages") && !is_in("/dist-packages"));
}

std::vector<Builder> identify_builders(const Target& target, Records& records, FileStates& files, unsigned threads,
                                       std::vector<Builder> earlier) {
    std::vector<Builder> builders;
    std::vector<Stored<BuilderRecord>*> known;
    for (const BuilderConfig& config : target.builders) {
        builders.push_back({.config = &config, .description = {.patterns = config.patterns}});
        known.push_back(&records.builder(config.name));
    }
    parallel_for(builders.size(), threads, [&](size_t i) {
        Builder& builder = builders[i];
        if (builder.config->missing_packages.empty()) {
            identify(builder, *known[i], target, files);
        }
        std::vector<std::string> folded;
        std::ranges::transform(builder.description.patterns, std::back_inserter(folded), fold_case);
        builder.patterns = Patterns(folded, Patterns::Extensions::of_files);
    });
    for (Builder& builder : builders) {
        const auto same = std::ranges::find(earlier, builder.config, &Builder::config);
        if (same != earlier.end() && same->process_key == builder.process_key && same->host) {
            same->host->set_parts(builder.host->parts());
            if (same->launched_host) {
                same->launched_host->set_parts(builder.host->parts());
            }
            builder.host = std::move(same->host);
            builder.launched_host = std::move(same->launched_host);
        }
    }
    return builders;
}

std::vector<const Builder*> match_builders(const std::vector<Builder>& builders, const SourcePath& source) {
    const std::string folded = fold_case(source.text());
    std::vector<const Builder*> matching;
    for (const Builder& builder : builders) { // the user's come first, and copy comes last
        if ((matching.empty() || !builder.config->is_stock()) && builder.patterns.matches(folded)) {
            matching.push_back(&builder);
        }
    }
    return matching;
}

std::string note_on_log(const Reply& reply) {
    const std::string_view log = std::string_view(reply.log).substr(0, reply.log.find_last_not_of("\r\n") + 1);
    return log.empty() ? "" : note(fmt::format("the builder's log:\n{}", log));
}

std::vector<Diagnostic> diagnostics_of(const Reply& reply, const std::string& file, const Platform& platform) {
    std::vector<Diagnostic> diagnostics = reply.diagnostics;
    Diagnostic* last_error = nullptr;
    for (Diagnostic& diagnostic : diagnostics) {
        diagnostic.source = diagnostic.source.empty() ? file : file_of(diagnostic.source, platform);
        last_error = diagnostic.severity == Severity::error ? &diagnostic : last_error;
    }
    if (last_error != nullptr) {
        last_error->message += note_on_log(reply);
    }
    return diagnostics;
}

} // namespace assetninja
