// All that explain says about one subject.
#pragma once

#include "driver/failures.hpp"
#include "inspect/explain/origins.hpp"
#include "inspect/explain/predictions.hpp"
#include "inspect/explain/reasons.hpp"
#include "inspect/subjects.hpp"

namespace assetninja {

struct JobExplanation {
    const Job* job = nullptr;
    Prediction prediction = Prediction::current;
    bool has_failed = false; ///< Whether it failed in the last build.
    std::vector<Diagnostic> diagnostics;
    Reasons why_pending;
    Reasons why_it_ran;
    std::optional<int64_t> pruned; ///< The time at which it was last pruned, if that was after its last run.
    Reasons why_pruned;
};

struct Explanation {
    const Subject* subject = nullptr;
    std::vector<std::string> overridden;                      ///< The files at its path in later source folders.
    std::vector<std::pair<std::string, std::string>> choices; ///< Each builder, or "none", and why.
    std::vector<Setting> settings;
    std::optional<Prediction> prediction; ///< It is set only if the source has no plan.
    std::vector<JobExplanation> jobs;
};

class Explainer {
public:
    explicit Explainer(Inspection& inspection)
        : inspection_(inspection), origins_(inspection), predictions_(inspection), reasoner_(inspection, true) {}

    Explanation explain(const Subject& subject);

private:
    JobExplanation explain(const Job& job);
    Reasons with_origins(Reasons reasons) const;
    void add_last_failure(JobExplanation& explanation);

    Inspection& inspection_;
    const Origins origins_;
    const Predictions predictions_;
    Reasoner reasoner_;
    std::optional<Failures> failures_; ///< They are read when they are first needed.
};

} // namespace assetninja
