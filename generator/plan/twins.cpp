#include "generator/plan/twins.hpp"

#include "generator/plan/key.hpp"

#include <algorithm>
#include <set>

namespace assetninja {
namespace {

/// Returns whether the two will have one key when their inputs are there.
bool are_alike(const Job& one, const Job& other, SourceDependencies& dependencies, std::set<const Job*>& assumed) {
    const auto is_alike = [&](const Input& ours, const Input& theirs) {
        return ours.job->verdict == Verdict::current && theirs.job->verdict == Verdict::current
                   ? ours.digest() == theirs.digest()
                   : *ours.product == *theirs.product &&
                         (!assumed.insert(ours.job).second || are_alike(*ours.job, *theirs.job, dependencies, assumed));
    };
    const auto key_but_for_inputs = [&](const Job& job) {
        return key_of(job, other.record->source_dependencies, dependencies, Cause::Kind::input);
    };
    return one.declared->name == other.declared->name && key_but_for_inputs(one) == key_but_for_inputs(other) &&
           std::ranges::equal(one.inputs, other.inputs, is_alike);
}

} // namespace

const Job* find_twin(const Job& job, const Graph& graph, SourceDependencies& dependencies, bool looks_ahead) {
    if (graph.target().platforms.size() == 1) {
        return nullptr;
    }
    for (const Source& source : graph.sources().with_path(job.source->path.text())) {
        for (const Job& other : source.jobs) {
            std::set<const Job*> assumed;
            const bool comes_first =
                other.verdict == Verdict::current || (looks_ahead && other.will_start() && &other < &job);
            if (&source != job.source && comes_first && are_alike(job, other, dependencies, assumed) &&
                (looks_ahead || other.record->key == key_of(job, other.record->source_dependencies, dependencies))) {
                return &other;
            }
        }
    }
    return nullptr;
}

} // namespace assetninja
