#include "inspect/explain/explanation.hpp"

#include "core/sorted.hpp"
#include "driver/variant_errors.hpp"

#include <fmt/format.h>

namespace assetninja {

Explanation Explainer::explain(const Subject& subject) {
    Explanation explanation{&subject};
    if (subject.source == nullptr) {
        return explanation;
    }
    const Source& source = *subject.source;
    const std::vector<std::string>& roots = inspection_.target().source_dirs;
    for (size_t dir = source.dir + 1; dir < roots.size(); ++dir) {
        if (std::string file = join(roots[dir], source.path.text()); stat_file(file).is_file()) {
            explanation.overridden.push_back(std::move(file));
        }
    }
    explanation.prediction = predictions_.of(source);
    for (const Assignment& assignment : source.assignments) {
        explanation.choices.emplace_back(assignment.builder->name(),
                                         origins_.explain_choice(source, assignment.builder));
    }
    if (source.assignments.empty() && !explanation.prediction) {
        explanation.choices.emplace_back("none", origins_.explain_choice(source, nullptr));
    }
    explanation.settings = subject.job != nullptr ? origins_.settings_of(*subject.job) : origins_.settings_of(source);
    for (const Job& job : source.jobs) {
        if (subject.job == nullptr || subject.job == &job) {
            explanation.jobs.push_back(explain(job));
        }
    }
    return explanation;
}

JobExplanation Explainer::explain(const Job& job) {
    JobExplanation explanation{.job = &job, .prediction = predictions_.of(job)};
    explanation.why_pending = with_origins(reasoner_.why_it_is_pending(job));
    if (job.record->history.build != 0) {
        explanation.why_it_ran = with_origins(reasoner_.why_it_ran(job));
    }
    explanation.pruned = reasoner_.last_pruned(job);
    if (explanation.pruned) {
        explanation.why_pruned = with_origins(reasoner_.why_it_was_pruned(job));
    }
    if (explanation.prediction == Prediction::fail) {
        explanation.diagnostics = job.errors.vector();
    } else if (explanation.prediction != Prediction::current) {
        add_last_failure(explanation);
    }
    return explanation;
}

/// Says where each setting that has changed is given now.
Reasons Explainer::with_origins(Reasons reasons) const {
    for (Reason& reason : reasons) {
        std::vector<std::string> places;
        const bool is_setting = reason.kind == "setting" && !reason.subject.empty();
        for (const Setting& setting : is_setting ? origins_.settings_of(*reason.job) : std::vector<Setting>()) {
            if (setting.builder == reason.job->builder().name() &&
                (!setting.file.empty() || !setting.hinted_by.empty()) &&
                (setting.key == reason.subject || setting.key.starts_with(reason.subject + "."))) {
                places.push_back(setting.describe_origin());
            }
        }
        std::ranges::sort(places);
        remove_repeats(places);
        reason.text += places.empty() ? "" : fmt::format(" ({})", fmt::join(places, "; "));
    }
    return reasons;
}

/// The records keep no failure, since the next build tries again.
void Explainer::add_last_failure(JobExplanation& explanation) {
    if (!journal_) {
        journal_ = read_journal(inspection_.target()).value_or(Journal());
        std::ranges::stable_sort(journal_->diagnostics, {}, &Diagnostic::source);
    }
    const Job& job = *explanation.job;
    const auto entries_of = [&](const std::string& source) {
        return equal_span(journal_->entries, source, &Journal::Entry::source);
    };
    explanation.has_failed = std::ranges::any_of(entries_of(job.source->path.text()), [&](const Journal::Entry& entry) {
        return entry.ending == Journal::Ending::failed && entry.platform == job.platform().name &&
               entry.builder == job.builder().name() && entry.job == job.declared->name;
    });
    if (!explanation.has_failed) {
        return;
    }
    const auto own = equal_span(journal_->diagnostics, job.source->location(), &Diagnostic::source);
    const auto is_relevant = [&](const Diagnostic& any) { return may_be_from(any, job); };
    std::ranges::copy_if(own, std::back_inserter(explanation.diagnostics), is_relevant);
    if (std::ranges::count(explanation.diagnostics, Severity::error, &Diagnostic::severity) > 0) {
        return;
    }
    // An error names only the file that it is in, so this job's is among those that are in no failed source.
    if (!stray_errors_) {
        const auto is_stray = [&](const Diagnostic& any) {
            return any.severity == Severity::error &&
                   std::ranges::count(entries_of(name_for(job.platform(), any.source)), Journal::Ending::failed,
                                      &Journal::Entry::ending) == 0;
        };
        std::ranges::copy_if(journal_->diagnostics, std::back_inserter(stray_errors_.emplace()), is_stray);
        stray_errors_->resize(std::min<size_t>(stray_errors_->size(), 16));
    }
    std::ranges::copy_if(*stray_errors_, std::back_inserter(explanation.diagnostics), is_relevant);
}

} // namespace assetninja
