#include "inspect/inspection.hpp"

#include "driver/workspace.hpp"
#include "generator/plan/judge.hpp"

#include <fmt/format.h>

#include <future>

namespace assetninja {

Inspection::Inspection(Target inspected, unsigned parallel_jobs)
    : target_(std::move(inspected)), lock_(lock_folders(target_)), records_(target_.records_file()) {
    if (CacheSettings settings = read_cache_settings(); settings.is_on && !settings.folder.empty()) {
        settings.remote.reset();
        cache_.emplace(settings, warn);
    }
    const auto loading = std::async(std::launch::async, [&] { records_.load(); }).share();
    for (int attempt = 0; attempt == 0 || planning_.is_disturbed; ++attempt) {
        scan_ = scan_sources(target_, parallel_jobs);
        loading.get();
        builders_ = identify_builders(target_, records_, parallel_jobs);
        project_.emplace(target_, parallel_jobs, scan_, builders_, attempt);
        dependencies_.emplace(target_, records_);
        replies_.emplace(cache_, target_, *dependencies_);
        planning_ = plan(*project_, records_, *dependencies_, *replies_);
    }
    graph_.emplace(target_, planning_.sources);
    judge(*graph_, *dependencies_, parallel_jobs);
}

CacheRequest Inspection::cache_request_of(const Job& job) {
    return {key_of(job, {}, *dependencies_).hash, *job.source, job.builder()};
}

void Inspection::for_each_hint(const std::function<void(const Source&, const Hint&, const Source&)>& visit) {
    for (const Source& giver : sources()) {
        for (const Plan& plan : giver.record->plans) {
            for (const Hint& hint : plan.is_hinted ? std::span<const Hint>() : plan.hints) {
                for (const Source* taker : sources().select(*giver.platform, hint.source).sources) {
                    if (taker != &giver) {
                        visit(giver, hint, *taker);
                    }
                }
            }
        }
    }
}

Inspections::Inspections(std::vector<Target> targets, unsigned parallel_jobs) {
    for (Target& target : targets) {
        all_.emplace_back(std::move(target), parallel_jobs);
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
    const auto is_current = [](const Source& source) {
        return source.state == Source::State::planned &&
               std::ranges::all_of(source.jobs, [](const Job& job) { return job.verdict == Verdict::current; });
    };
    for (Inspection& inspection : all_) {
        if (!std::ranges::all_of(inspection.sources(), is_current)) {
            warn(fmt::format("'{}' is not up to date", inspection.target().name) +
                 note("sizes, and the dependencies that jobs find while they run, are those of their last good run"));
        }
    }
}

void warn(const std::string& message) {
    fmt::print(stderr, "{}", format_diagnostic({Severity::warning, message}));
}

} // namespace assetninja
