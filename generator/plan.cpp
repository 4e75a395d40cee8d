#include "generator/plan.hpp"

#include "core/interrupt.hpp"
#include "core/parallel.hpp"
#include "generator/intermediates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace assetninja {
namespace {

using Hints = std::unordered_map<const Source*, std::vector<const Hint*>>;

void drop_plans(Source& source, const auto& is_unwanted) {
    source.record->is_changed |= std::erase_if(source.record->plans, is_unwanted) > 0;
}

void fail(Source& source, std::span<const Diagnostic> diagnostics) {
    source.diagnostics.insert(source.diagnostics.end(), diagnostics.begin(), diagnostics.end());
    source.state = Source::State::failed;
}

Sources list_sources(const Survey& survey, const std::vector<std::vector<FoundFile>>& intermediates) {
    const std::vector<Platform>& platforms = survey.target.platforms;
    const auto from_file = [](const FoundFile& file, const Platform& platform, Source::Origin origin) {
        return Source{.path = file.path, .platform = &platform, .origin = origin, .dir = file.dir, .stat = &file.stat};
    };
    std::vector<Source> files;
    files.reserve(survey.scan.sources.size() * platforms.size());
    for (const FoundFile& file : survey.scan.sources) {
        for (const Platform& platform : platforms) {
            files.push_back(from_file(file, platform, Source::Origin::file));
        }
    }
    Sources sources(std::move(files));

    std::vector<Source> others;
    for (size_t i = 0; i < platforms.size(); ++i) {
        for (const FoundFile& file : intermediates[i]) {
            if (sources.find(platforms[i], file.path.text()) == nullptr) {
                others.push_back(from_file(file, platforms[i], Source::Origin::intermediate));
            }
        }
        for (const Builder& builder : survey.builders) {
            if (builder.description.once) {
                others.push_back({builder.only_source(), &platforms[i], Source::Origin::builder});
            }
        }
    }
    sources.add(std::move(others));
    return sources;
}

class Planner {
public:
    Planner(const Survey& survey, SourceDependencies& dependencies, Planning& planning)
        : survey_(survey), dependencies_(dependencies), planning_(planning) {}

    void plan_all() {
        for_each_source([&](Source& source) { plan_without_hints(source); });
        const Hints hints = gather_hints();
        for_each_source([&](Source& source) {
            const auto given = hints.find(&source);
            if (source.state == Source::State::planned) {
                finish(source, given == hints.end() ? std::span<const Hint* const>() : given->second);
            }
        });
    }

private:
    /// One thread takes a path on all its platforms, so that they can share work.
    void for_each_source(const std::function<void(Source&)>& work) {
        const std::span<Source> all = planning_.sources.all();
        parallel_for(all.size(), survey_.threads, [&](size_t first) {
            if (first > 0 && all[first - 1].path == all[first].path) {
                return;
            }
            for (size_t i = first; i < all.size() && all[i].path == all[first].path; ++i) {
                try {
                    work(all[i]);
                } catch (const Error& error) {
                    throw_if_interrupted();
                    fail(all[i], std::array{Diagnostic{Severity::error, error.what(), all[i].location()}});
                }
            }
        });
    }

    /// The same path on the platforms before this source's.
    std::span<Source> earlier_twins(Source& source) {
        Source* first = &source;
        while (first != planning_.sources.all().data() && (first - 1)->path == source.path) {
            --first;
        }
        return {first, &source};
    }

    std::vector<const Builder*> choose_builders(const Source& source) const {
        if (source.origin != Source::Origin::builder && !source.settings->builders) {
            return match_builders(survey_.builders, source.path);
        }
        std::vector<const Builder*> chosen;
        for (const Builder& builder : survey_.builders) {
            if (source.origin == Source::Origin::builder
                    ? builder.only_source() == source.path
                    : std::ranges::count(*source.settings->builders, builder.name()) > 0) {
                chosen.push_back(&builder);
            }
        }
        return chosen;
    }

    void plan_without_hints(Source& source) {
        source.settings = &survey_.settings.find(source.path, *source.platform);
        if (!source.settings->errors.empty()) {
            fail(source, source.settings->errors);
            return;
        }
        for (const Builder* builder : choose_builders(source)) {
            source.assignments.push_back({builder, std::string(source.settings->json_for(builder->name()))});
        }
        drop_plans(source, [&](const Plan& plan) {
            return std::ranges::none_of(source.assignments, [&](auto& a) { return a.builder->name() == plan.builder; });
        });
        if (source.assignments.empty() || !refresh_snapshot(source)) {
            return;
        }
        for (Assignment& assignment : source.assignments) {
            refresh_plan(source, assignment);
        }
    }

    /// Returns false if the source has gone since the scan.
    bool refresh_snapshot(Source& source) {
        if (source.stat == nullptr || source.record->file.stat == *source.stat) {
            return true;
        }
        if (!is_printable(source.path.text())) {
            throw Error("this name has a control character in it, or is not UTF-8" + note("rename or EXCLUDE it"));
        }
        const std::span<Source> twins = earlier_twins(source);
        const bool is_known = !twins.empty() && twins.back().record->file.stat == *source.stat;
        try {
            source.record->file = is_known ? twins.back().record->file : take_snapshot(source.file(), *source.stat);
        } catch (const Error&) {
            if (stat_file(source.file()).exists()) {
                throw;
            }
            disturb(source.file());
            return false;
        }
        source.record->is_changed = true;
        return true;
    }

    Hash plan_key(const Source& source, const Assignment& assignment, std::span<const std::string> names) {
        const Builder& builder = *assignment.builder;
        const auto platform = builder.description.platform_independent ? std::string_view() : source.platform->name;
        const Hash found = dependencies_.digest(*source.platform, names);
        return hash_values(builder.identity, platform, source.path, source.record->file.hash, assignment.settings,
                           found);
    }

    void refresh_plan(Source& source, Assignment& assignment) {
        const auto fits = [&](const Plan* plan) {
            return plan != nullptr && plan->key == plan_key(source, assignment, plan->source_dependencies);
        };
        Plan* recorded = source.plan(*assignment.builder, assignment.is_hinted);
        assignment.is_planned = fits(recorded);
        if (assignment.is_planned) {
            return;
        }
        const auto plan_of = [&](const Source& twin) { return twin.plan(*assignment.builder, assignment.is_hinted); };
        const std::span<Source> twins = earlier_twins(source);
        const auto twin = std::ranges::find_if(twins, fits, plan_of);
        if (auto fresh = twin != twins.end() ? std::optional(*plan_of(*twin)) : create_jobs(source, assignment)) {
            (recorded != nullptr ? *recorded : source.record->plans.emplace_back()) = std::move(*fresh);
            source.record->is_changed = true;
            assignment.is_planned = true;
        }
    }

    std::optional<Plan> create_jobs(Source& source, Assignment& assignment) {
        const Builder& builder = *assignment.builder;
        if (!builder.host) {
            throw Error(fmt::format("this needs the {} builder, which was not built", builder.name()) +
                        note(fmt::format("install {}, then build AssetNinja again", builder.config->missing_packages)));
        }
        const Moment start = dependencies_.begin_request();
        CreateJobsReply reply = builder.host->create_jobs(source.request(assignment));
        const std::vector<std::string>& names = reply.source_dependencies;
        if (const auto disturbed = source.find_disturbed(builder, names, dependencies_, start, survey_.attempt == 0)) {
            disturb(*disturbed);
            return std::nullopt;
        }
        assignment.diagnostics = source.report_on(reply);
        if (reply.is_missing) {
            fail(source, assignment.diagnostics); // even if only its hints were wanted, for they are unknown
        }
        if (reply.failed()) {
            return std::nullopt;
        }
        const Hash key = plan_key(source, assignment, names);
        const std::scoped_lock lock(mutex_);
        planning_.log += reply.log;
        return Plan{builder.name(),         assignment.is_hinted, key, std::move(reply.source_dependencies),
                    std::move(reply.hints), std::move(reply.jobs)};
    }

    void disturb(const std::string& file) {
        survey_.tolerate_disturbance(file);
        const std::scoped_lock lock(mutex_);
        planning_.is_disturbed = true;
    }

    /// A source that has failed keeps giving its last hints, so that a typing error rebuilds nothing else.
    Hints gather_hints() {
        Hints hints;
        for (const Source& source : planning_.sources) {
            std::vector<const Plan*> plans;
            for (const Plan& plan : source.record->plans) {
                if (!plan.is_hinted && !plan.hints.empty()) {
                    plans.push_back(&plan);
                }
            }
            std::ranges::sort(plans, {}, &Plan::builder);
            for (const Plan* plan : plans) {
                for (const Hint& hint : plan->hints) {
                    for (const Source* target : planning_.sources.select(*source.platform, hint.source).sources) {
                        if (target != &source) {
                            hints[target].push_back(&hint);
                        }
                    }
                }
            }
        }
        return hints;
    }

    void finish(Source& source, std::span<const Hint* const> hints) {
        const bool is_consumed = !source.settings->builders && std::ranges::any_of(hints, &Hint::consumed);
        for (Assignment& assignment : source.assignments) {
            const bool has_own_plan = assignment.is_planned;
            if (!hints.empty() && !is_consumed) {
                replan_with(hints, source, assignment);
            }
            if (!is_consumed && !assignment.is_planned) {
                fail(source, assignment.diagnostics);
                continue;
            }
            if (!is_consumed) {
                std::ranges::move(assignment.diagnostics, std::back_inserter(source.diagnostics));
            }
            if (!has_own_plan) {
                withdraw_hints(source, *assignment.builder);
            }
            drop_plans(source, [&](const Plan& plan) {
                return plan.is_hinted && !assignment.is_hinted && plan.builder == assignment.builder->name();
            });
        }
        if (is_consumed) {
            source.assignments.clear();
        }
    }

    void replan_with(std::span<const Hint* const> hints, Source& source, Assignment& assignment) {
        std::string settings = apply_hints(hints, assignment.builder->name(), assignment.settings);
        if (settings != assignment.settings) {
            assignment = {assignment.builder, std::move(settings), /*is_hinted=*/true};
            refresh_plan(source, assignment);
        }
    }

    /// For a source that can be planned only with hints, or is consumed: its last hints must not outlive a build
    /// that succeeds. They have been given by now, so planning starts over.
    void withdraw_hints(Source& source, const Builder& builder) {
        if (Plan* outdated = source.plan(builder, false); outdated != nullptr && !outdated->hints.empty()) {
            const std::scoped_lock lock(mutex_);
            withdrawn_.push_back(std::exchange(outdated->hints, {}));
            outdated->key = {};
            source.record->is_changed = true;
            planning_.is_disturbed = true;
        }
    }

    const Survey& survey_;
    SourceDependencies& dependencies_;
    Planning& planning_;
    std::mutex mutex_;
    std::vector<std::vector<Hint>> withdrawn_; ///< Other threads may still be reading them.
};

} // namespace

Planning plan(const Survey& survey, Records& records, SourceDependencies& dependencies) {
    Planning planning;
    std::ranges::transform(survey.target.platforms, std::back_inserter(planning.intermediates), scan_intermediates);
    planning.sources = list_sources(survey, planning.intermediates);
    for (Source& source : planning.sources) {
        source.record = &records.source(source.path.text(), source.platform->name);
    }
    Planner(survey, dependencies, planning).plan_all();
    trace_intermediates(planning.sources, survey, records);
    return planning;
}

} // namespace assetninja
