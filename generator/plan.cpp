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

/// A reply that came sooner is not worth a file in the cache.
constexpr std::chrono::milliseconds min_cost_to_cache(1);

using Hints = std::unordered_map<const Source*, std::vector<const Hint*>>;

void drop_plans(Source& source, const auto& is_unwanted) {
    source.record->is_changed |= std::erase_if(source.record->plans, is_unwanted) > 0;
}

void fail(Source& source, std::span<const Diagnostic> diagnostics) {
    source.diagnostics.insert(source.diagnostics.end(), diagnostics.begin(), diagnostics.end());
    source.state = Source::State::failed;
}

bool is_consumed_by(std::span<const Hint* const> hints, const Source& source) {
    return !source.settings->builders && std::ranges::any_of(hints, &Hint::consumed);
}

/// Nothing if the hints make no difference.
std::optional<Assignment> with_hints(std::span<const Hint* const> hints, const Assignment& plain) {
    std::string settings = hints.empty() ? plain.settings : apply_hints(hints, plain.builder->name(), plain.settings);
    if (settings == plain.settings) {
        return std::nullopt;
    }
    return Assignment{plain.builder, std::move(settings), /*is_hinted=*/true};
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
    Planner(const Survey& survey, SourceDependencies& dependencies, ReplyCache& cache, Planning& planning)
        : survey_(survey), dependencies_(dependencies), cache_(cache), planning_(planning) {}

    /// All plans are checked before any is made, so that the cache can fetch the missing ones side by side.
    void plan_all() {
        for_each_source([&](Source& source) { assign(source); });
        for_each_source([&](Source& source) { plan_without_hints(source); });
        const Hints hints = gather_hints();
        const auto hints_for = [&](const Source& source) {
            const auto given = hints.find(&source);
            return given == hints.end() ? std::span<const Hint* const>() : given->second;
        };
        if (cache_.has_remote() && !hints.empty()) {
            for_each_source([&](Source& source) { check_hinted_plans(source, hints_for(source)); });
        }
        for_each_source([&](Source& source) { finish(source, hints_for(source)); });
    }

private:
    /// One thread takes a path on all its platforms, so that they can share work. Failed sources are left out.
    void for_each_source(const std::function<void(Source&)>& work) {
        const std::span<Source> all = planning_.sources.all();
        parallel_for(all.size(), survey_.threads, [&](size_t first) {
            if (first > 0 && all[first - 1].path == all[first].path) {
                return;
            }
            for (size_t i = first; i < all.size() && all[i].path == all[first].path; ++i) {
                try {
                    if (all[i].state == Source::State::planned) {
                        work(all[i]);
                    }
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

    void assign(Source& source) {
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
            check_plan(source, assignment);
        }
    }

    void plan_without_hints(Source& source) {
        for (Assignment& assignment : source.assignments) {
            complete_plan(source, assignment);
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

    bool fits(const Plan* plan, const Source& source, const Assignment& assignment) {
        return plan != nullptr && plan->key == plan_key(source, assignment, plan->source_dependencies);
    }

    Work work_of(const Source& source, const Assignment& assignment) {
        return {plan_key(source, assignment, {}), source, *assignment.builder};
    }

    void check_plan(const Source& source, Assignment& assignment) {
        assignment.is_planned = fits(source.plan(*assignment.builder, assignment.is_hinted), source, assignment);
        if (!assignment.is_planned) {
            cache_.prefetch(work_of(source, assignment));
        }
    }

    void check_hinted_plans(const Source& source, std::span<const Hint* const> hints) {
        for (const Assignment& assignment : source.assignments) {
            if (auto hinted = is_consumed_by(hints, source) ? std::nullopt : with_hints(hints, assignment)) {
                check_plan(source, *hinted);
            }
        }
    }

    /// Makes a plan if `check_plan` has found none.
    void complete_plan(Source& source, Assignment& assignment) {
        if (assignment.is_planned) {
            return;
        }
        const auto plan_of = [&](const Source& any) { return any.plan(*assignment.builder, assignment.is_hinted); };
        const std::span<Source> twins = earlier_twins(source);
        const auto twin = std::ranges::find_if(twins, [&](auto& t) { return fits(plan_of(t), source, assignment); });
        if (auto fresh = twin != twins.end() ? std::optional(*plan_of(*twin)) : make_plan(source, assignment)) {
            Plan* recorded = plan_of(source);
            (recorded != nullptr ? *recorded : source.record->plans.emplace_back()) = std::move(*fresh);
            source.record->is_changed = true;
            assignment.is_planned = true;
        }
    }

    std::optional<Plan> make_plan(Source& source, Assignment& assignment) {
        const Work work = work_of(source, assignment);
        std::optional<CreateJobsReply> reply = cache_.restore_plan(work);
        if (!reply) {
            reply = create_jobs(work, assignment);
        }
        if (!reply) {
            return std::nullopt;
        }
        assignment.diagnostics = source.report_on(*reply);
        if (reply->is_missing) {
            fail(source, assignment.diagnostics); // even if only its hints were wanted, for they are unknown
        }
        if (reply->failed()) {
            return std::nullopt;
        }
        const Hash key = plan_key(source, assignment, reply->source_dependencies);
        const std::scoped_lock lock(mutex_);
        planning_.log += reply->log;
        return Plan{work.builder.name(),     assignment.is_hinted,  key, std::move(reply->source_dependencies),
                    std::move(reply->hints), std::move(reply->jobs)};
    }

    /// Nothing if what the builder read has changed meanwhile.
    std::optional<CreateJobsReply> create_jobs(const Work& work, const Assignment& assignment) {
        const auto& [key, source, builder] = work;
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
        if (!reply.failed() && reply.cost >= min_cost_to_cache) {
            cache_.add_plan(work, reply);
        }
        return reply;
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
        const bool is_consumed = is_consumed_by(hints, source);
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
        if (auto hinted = with_hints(hints, assignment)) {
            assignment = std::move(*hinted);
            check_plan(source, assignment);
            complete_plan(source, assignment);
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
    ReplyCache& cache_;
    Planning& planning_;
    std::mutex mutex_;
    std::vector<std::vector<Hint>> withdrawn_; ///< Other threads may still be reading them.
};

} // namespace

Planning plan(const Survey& survey, Records& records, SourceDependencies& dependencies, ReplyCache& cache) {
    Planning planning;
    std::ranges::transform(survey.target.platforms, std::back_inserter(planning.intermediates), scan_intermediates);
    planning.sources = list_sources(survey, planning.intermediates);
    for (Source& source : planning.sources) {
        source.record = &records.source(source.path.text(), source.platform->name);
    }
    Planner(survey, dependencies, cache, planning).plan_all();
    trace_intermediates(planning.sources, survey, records);
    return planning;
}

} // namespace assetninja
