#include "inspect/explain/reasons.hpp"

#include "generator/plan/history.hpp"
#include "inspect/products.hpp"
#include "inspect/subjects.hpp"

#include <algorithm>
#include <utility>

namespace assetninja {
namespace {

constexpr uint32_t longest_chain = 1000;

/// A job that another waits for, and a product that it reads from there, if any.
struct Prerequisite {
    const Job* job = nullptr;
    const DeclaredProduct* product = nullptr;

    std::string describe() const {
        return product != nullptr ? fmt::format("{} of '{}'", describe_sub_id(*product), job->source->path.text())
                                  : job->describe();
    }

    Reason reason(uint32_t depth, const Job& dependent, std::string_view kind, std::string text) const {
        return {depth,
                &dependent,
                kind,
                std::move(text),
                job->source->path.text(),
                product != nullptr ? std::optional(product->sub_id) : std::nullopt};
    }
};

/// Returns the first few prerequisites whose links `is_wanted` accepts, each job once.
std::vector<Prerequisite> find_prerequisites(const Job& job, const std::function<bool(const Link&)>& is_wanted) {
    std::vector<Prerequisite> found;
    for (const Link& link : job.links) {
        if (found.size() < max_causes && is_wanted(link) &&
            std::ranges::count(found, link.job, &Prerequisite::job) == 0) {
            const auto input = std::ranges::find(job.inputs, link.job, &Input::job);
            found.push_back({link.job, input != job.inputs.end() ? input->product : nullptr});
        }
    }
    return found;
}

bool carries_changes(const Link& link) {
    return link.kind != Link::Kind::order_only;
}

Prerequisite find_input(const Job& job, const Cause& cause) {
    const auto input = std::ranges::find_if(job.inputs, [&](const Input& any) {
        return any.product->sub_id == cause.sub_id && any.job->source->path.text() == cause.subject;
    });
    return input != job.inputs.end() ? Prerequisite{input->job, input->product} : Prerequisite();
}

} // namespace

std::string summarize(const Reasons& reasons) {
    constexpr size_t most_listed = 3;
    std::string text;
    for (size_t i = 0; i < std::min(reasons.size(), most_listed); ++i) {
        text.append(i == 0 ? "" : "; ").append(reasons[i].text);
    }
    return reasons.size() > most_listed ? text + "; and more" : text;
}

Reasons Reasoner::trace(const Job& job, Adder add) {
    told_ = {};
    (this->*add)(job, 0);
    return std::exchange(reasons_, {});
}

/// Adds the reasons behind the latest reason, which is about `job`.
void Reasoner::follow(const Job& job, uint32_t depth, Adder add) {
    if (follows_chains_ && depth < longest_chain && told_.insert(&job).second) {
        (this->*add)(job, depth + 1);
    }
}

/// Returns the job that is behind the cause, if one is.
const Job* Reasoner::add_cause(const Job& job, const Cause& cause, uint32_t depth) {
    const auto add = [&](std::string_view kind, std::string text, std::string subject = {}) {
        reasons_.push_back({depth, &job, kind, std::move(text), std::move(subject)});
    };
    const std::string& path = job.source->path.text();
    const bool has_gone = cause.subject.empty();
    switch (cause.kind) {
    case Cause::Kind::source:
        add("source", fmt::format("'{}' changed", path), path);
        return job.source->producer;
    case Cause::Kind::builder:
        add("builder",
            fmt::format("builder '{}' changed{}{}", job.builder().name(), has_gone ? "" : " in its ", cause.subject),
            job.builder().name());
        break;
    case Cause::Kind::setting:
        add("setting",
            has_gone ? fmt::format("a setting of builder '{}' was removed", job.builder().name())
                     : fmt::format("the setting {}.{} changed", job.builder().name(), cause.subject),
            cause.subject);
        break;
    case Cause::Kind::source_dependency: {
        const std::string name = name_for(job.platform(), describe_name(cause.subject));
        const Source* read = inspection_.sources().find(job.platform(), name);
        const std::string text = has_gone ? "it no longer reads one of its source dependencies"
                                 : cause.subject.ends_with('/')
                                     ? fmt::format("the folder '{}', which it lists, changed", name)
                                 : read == nullptr && !is_absolute(cause.subject) && Glob::has_wildcards(name)
                                     ? fmt::format("the files that '{}' matches changed", name)
                                     : fmt::format("'{}', which it reads, changed", name);
        // A depfile's file is there by both of its names.
        if (reasons_.empty() || reasons_.back().job != &job || reasons_.back().text != text) {
            add("source_dependency", text, name);
        }
        return read != nullptr ? read->producer : nullptr;
    }
    case Cause::Kind::input: {
        const Prerequisite input = find_input(job, cause);
        const std::string name = input.job != nullptr
                                     ? input.describe()
                                     : fmt::format("SubId {} of '{}'", format_as(cause.sub_id), cause.subject);
        add("input", has_gone ? "one of its inputs went away" : name + " changed", cause.subject);
        reasons_.back().sub_id = has_gone ? std::nullopt : std::optional(cause.sub_id);
        return input.job;
    }
    case Cause::Kind::context:
        add("context", "a fingerprint dependency, or a reference within its closure, changed");
        break;
    case Cause::Kind::declaration:
        add("declaration", "its builder declared it differently");
        break;
    case Cause::Kind::arrangement:
    case Cause::Kind::path:
        add("arrangement", "its source, or its builder, lies elsewhere in the project");
        break;
    case Cause::Kind::product:
        add("product", "one of its products was missing or edited");
        break;
    }
    return nullptr;
}

void Reasoner::add_past(const Job& job, uint32_t depth) {
    const History& history = job.record->history;
    if (history.causes.empty()) {
        reasons_.push_back({depth, &job, "new", "it had not been built before"});
    }
    for (const Cause& cause : history.causes) {
        const Job* behind = add_cause(job, cause, depth);
        if (behind != nullptr && behind->record->history.build <= history.build) {
            follow(*behind, depth, &Reasoner::add_past);
        } else if (behind != nullptr && follows_chains_) {
            reasons_.push_back(
                {depth + 1, behind, "forgotten", "it has run again since, and only its last run is kept"});
        }
    }
}

void Reasoner::add_pruning(const Job& job, uint32_t depth) {
    const std::optional<int64_t> build = last_pruned(job);
    const auto was_active = [&](const Link& link) {
        return carries_changes(link) && last_activity(*link.job) == build;
    };
    for (const Prerequisite& before : find_prerequisites(job, was_active)) {
        const History& history = before.job->record->history;
        if (history.build != build) {
            reasons_.push_back(before.reason(depth, job, "pruned", before.job->describe() + " was pruned too"));
            follow(*before.job, depth, &Reasoner::add_pruning);
            continue;
        }
        const std::string text = fmt::format(
            "{} {}, but {} came out the same", before.job->describe(), history.was_restored ? "was restored" : "ran",
            before.product != nullptr ? describe_sub_id(*before.product) : "what this job uses of it");
        reasons_.push_back(before.reason(depth, job, "unchanged", text));
        follow(*before.job, depth, &Reasoner::add_past);
    }
}

void Reasoner::add_pending(const Job& job, uint32_t depth) {
    if (job.verdict == Verdict::current) {
        return;
    }
    const size_t earlier = reasons_.size();
    if (job.record->history.build == 0) {
        reasons_.push_back({depth, &job, "new", "it has not been built yet"});
    }
    for (const Cause& cause : find_causes(job, inspection_.dependencies())) {
        if (const Job* behind = add_cause(job, cause, depth);
            behind != nullptr && behind->verdict == Verdict::current) {
            follow(*behind, depth, &Reasoner::add_past);
        }
    }
    const bool is_waiting = job.verdict == Verdict::waiting;
    const auto holds_it_up = [&](const Link& link) {
        const Verdict verdict = link.job->verdict;
        return is_waiting ? verdict == Verdict::failed || verdict == Verdict::waiting
                          : verdict != Verdict::current && carries_changes(link);
    };
    // A job that has to run anyway needs no further reason.
    if (reasons_.size() == earlier || is_waiting) {
        for (const Prerequisite& before : find_prerequisites(job, holds_it_up)) {
            reasons_.push_back(is_waiting
                                   ? before.reason(depth, job, "blocked", before.job->describe() + " cannot be built")
                                   : before.reason(depth, job, "may_change", before.describe() + " may change"));
            follow(*before.job, depth, &Reasoner::add_pending);
        }
    }
    if (job.needs_failed_source) {
        reasons_.push_back({depth, &job, "blocked", "a source that it depends on has an error"});
    } else if (!job.errors.empty()) {
        reasons_.push_back({depth, &job, "error", "what it declares has an error"});
    } else if (reasons_.size() == earlier) {
        reasons_.push_back({depth, &job, "key",
                            job.verdict == Verdict::stale ? "its key changed"
                                                          : "an intermediate that it could name is still to be made"});
    }
}

std::optional<int64_t> Reasoner::last_pruned(const Job& job) {
    const int64_t last = job.verdict == Verdict::current ? last_activity(job) : 0;
    return last > job.record->history.build ? std::optional(last) : std::nullopt;
}

/// Returns the last build that ran `job` or something before it. Current jobs have no cycle, but their chains can be
/// long.
int64_t Reasoner::last_activity(const Job& job) {
    const auto counts = [](const Link& link) { return carries_changes(link) && link.job->verdict == Verdict::current; };
    for (std::vector<const Job*> pending{&job}; !pending.empty();) {
        const Job* next = pending.back();
        const size_t height = pending.size();
        int64_t last = next->record->history.build;
        for (const Link& link : activity_.contains(next) ? std::span<const Link>() : next->links) {
            if (const auto known = activity_.find(link.job); counts(link) && known == activity_.end()) {
                pending.push_back(link.job);
            } else if (counts(link)) {
                last = std::max(last, known->second);
            }
        }
        if (pending.size() == height) {
            activity_.try_emplace(next, last);
            pending.pop_back();
        }
    }
    return activity_.at(&job);
}

} // namespace assetninja
