#include "inspect/explain/predictions.hpp"

#include "generator/plan/history.hpp"

#include <algorithm>
#include <array>

namespace assetninja {

std::string_view name_of(Prediction prediction) {
    constexpr std::array names{"current", "run", "restore", "may_prune", "undecided", "wait", "fail"};
    return names.at(static_cast<size_t>(prediction));
}

Predictions::Predictions(Inspection& inspection)
    : inspection_(inspection),
      expects_intermediates_(std::ranges::any_of(inspection.graph().jobs(), [](const Job& job) {
          return (job.will_start() || job.verdict == Verdict::held) && job.makes_intermediates();
      })) {}

Prediction Predictions::of(const Job& job) const {
    using enum Prediction;
    switch (job.verdict) {
    case Verdict::failed:
        return expects_intermediates_ && job.is_open ? undecided : fail;
    case Verdict::waiting:
        return expects_intermediates_ ? undecided : wait;
    case Verdict::affected:
        return may_prune;
    case Verdict::held:
        return job.record->history.build == 0 || !find_causes(job, inspection_.dependencies()).empty() ? run
                                                                                                       : may_prune;
    case Verdict::stale: {
        const auto is_final = [](const Input& input) { return input.job->verdict == Verdict::current; };
        const bool has_its_key = std::ranges::all_of(job.inputs, is_final);
        return has_twin(job) || (has_its_key && inspection_.cache().find(inspection_.cache_request_of(job))) ? restore
                                                                                                             : run;
    }
    default:
        return current;
    }
}

std::optional<Prediction> Predictions::of(const Source& source) const {
    if (source.state == Source::State::planned || source.is_skipped ||
        (source.producer != nullptr && source.producer->verdict == Verdict::skipped)) {
        return std::nullopt;
    }
    // What is wrong with an outdated intermediate may not be wrong with the next one.
    const bool is_final =
        source.depth == 0 || (source.producer != nullptr && source.producer->verdict == Verdict::current);
    return source.state == Source::State::failed && is_final ? Prediction::fail : Prediction::undecided;
}

/// Whether another platform has the result already, or gets it first.
bool Predictions::has_twin(const Job& job) const {
    if (inspection_.target().platforms.size() == 1 || !job.inputs.empty()) {
        return false;
    }
    return std::ranges::any_of(inspection_.sources().with_path(job.source->path.text()), [&](const Source& source) {
        return std::ranges::any_of(source.jobs, [&](const Job& other) {
            return other.plan->key == job.plan->key && other.declared->name == job.declared->name &&
                   (other.verdict == Verdict::current || (other.verdict == Verdict::stale && &other < &job));
        });
    });
}

} // namespace assetninja
