#include "inspect/explain/predictions.hpp"

#include "generator/plan/history.hpp"
#include "generator/plan/twins.hpp"

#include <algorithm>

namespace assetninja {

PredictionWords words_for(Prediction prediction) {
    switch (prediction) {
    case Prediction::current:
        break;
    case Prediction::run:
        return {"run", "would run", "is stale, and the next build runs it"};
    case Prediction::restore:
        return {"restore", "would restore", "is stale, and the next build restores it"};
    case Prediction::may_prune:
        return {"may_prune", "may prune", "may be stale, and the next build runs or prunes it"};
    case Prediction::undecided:
        return {"undecided", "undecided", "is undecided until the next build has made an intermediate"};
    case Prediction::wait:
        return {"wait", "would wait", "is waiting for a failure to be fixed"};
    case Prediction::fail:
        return {"fail", "would fail", "cannot run"};
    }
    return {"current", "", "is up to date"};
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
        return find_twin(job, inspection_.graph(), inspection_.dependencies(), /*looks_ahead=*/true) != nullptr ||
                       (has_its_key && inspection_.cache().find(inspection_.cache_request_of(job)))
                   ? restore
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
    return source.state == Source::State::failed && source.is_final() ? Prediction::fail : Prediction::undecided;
}

} // namespace assetninja
