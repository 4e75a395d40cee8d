#include "inspect/inspection.hpp"

#include "core/system.hpp"
#include "driver/workspace.hpp"
#include "inspect/subjects.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace assetninja {

Inspection::Inspection(Target inspected, unsigned parallel_jobs, const Question& question)
    : target_(std::move(inspected)), lock_(question.runs_jobs ? lock_folders(target_) : nullptr) {
    if (CacheSettings settings = read_cache_settings(); settings.is_on && !settings.folder.empty()) {
        settings.remote.reset();
        cache_.emplace(settings, warn);
    }
    // A build that saves its records meanwhile may tear what is read of them.
    for (int tries = 0; tries == 0 || (tries < 4 && records_->was_overtaken()); ++tries) {
        round_.reset();
        records_.emplace(target_.records_file(), lock_ ? Database::Mode::exclusive : Database::Mode::peek);
        state_.scan.reset();
        find_scope(parallel_jobs, question);
        while (!(round_ = plan(*project_))->graph) {
            project_->look_again();
        }
    }
}

void Inspection::find_scope(unsigned parallel_jobs, const Question& question) {
    std::vector<std::string> paths;
    if (question.about == Question::About::sources) {
        state_.scan = scan_sources(target_, parallel_jobs);
        for (const std::string& name : question.names) {
            paths.push_back(find_source_path(target_, *state_.scan, name).value_or(""));
        }
    }
    const bool is_whole = question.about == Question::About::everything || std::ranges::count(paths, "") > 0;
    project_.emplace(target_, parallel_jobs, *records_, cache_, state_, is_whole);
    std::ranges::for_each(paths, [&](const std::string& path) { project_->scope.add_wanted(path); });
}

Inspections::Inspections(std::vector<Target> targets, unsigned parallel_jobs, const Question& question)
    : interrupt_handler_([must_unwind = question.runs_jobs] { must_unwind ? void() : std::_Exit(130); }) {
    for (Target& target : targets) {
        all_.emplace_back(std::move(target), parallel_jobs, question);
    }
}

std::string Inspections::qualify(const Inspection& inspection, const Platform& platform) const {
    const Target& target = inspection.target();
    if (target.platforms.size() == 1) {
        return all_.size() == 1 ? "" : fmt::format(" ({})", target.name);
    }
    return fmt::format(" ({}{})", all_.size() == 1 ? "" : target.name + ", ", platform.name);
}

void Inspections::warn_if_outdated() {
    for (Inspection& inspection : all_) {
        if (!std::ranges::all_of(inspection.sources(), &Source::is_settled)) {
            warn(fmt::format("'{}' is not up to date", inspection.target().name) +
                 note("sizes, and the dependencies that jobs find while they run, are those of their last good run"));
        }
    }
}

void warn(const std::string& message) {
    print_to_error_stream(format_diagnostic({Severity::warning, message}));
}

} // namespace assetninja
