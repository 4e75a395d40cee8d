#include "inspect/explain/dry_run.hpp"

#include "driver/console.hpp"
#include "driver/selection.hpp"
#include "inspect/explain/json.hpp"
#include "inspect/explain/predictions.hpp"
#include "restat_tool/published.hpp"

#include <algorithm>
#include <array>

namespace assetninja {
namespace {

/// Something that the build would do about a job, or about a source that has no plan.
struct Action {
    Prediction prediction = Prediction::run;
    const Source* source = nullptr;
    const Job* job = nullptr;
    Reasons reasons;
    std::span<const Diagnostic> errors;
};

void for_each_action(Inspection& inspection, const std::function<void(const Action&)>& visit) {
    const Predictions predictions(inspection);
    Reasoner reasoner(inspection, /*follows_chains=*/false);
    for (const Source& source : inspection.sources()) {
        if (const auto prediction = predictions.of(source)) {
            visit({*prediction,
                   &source,
                   nullptr,
                   {},
                   prediction == Prediction::fail ? source.diagnostics : std::span<const Diagnostic>()});
        }
        for (const Job& job : source.jobs) {
            if (const Prediction prediction = predictions.of(job); prediction == Prediction::undecided) {
                visit({prediction, &source, &job});
            } else if (prediction != Prediction::current) {
                visit({prediction, &source, &job, reasoner.why_it_is_pending(job), job.errors});
            }
        }
    }
}

/// Visits the products in the catalogs that nothing declares any more, nor keeps as its last good ones.
void for_each_dead_product(Inspection& inspection,
                           const std::function<void(const Platform&, const Published&)>& visit) {
    const Target& target = inspection.target();
    for (const Platform& platform :
         inspection.project().scope.is_empty() ? std::span<const Platform>() : target.platforms) {
        std::vector<Published> dead = read_catalog_if_sound(join(target.output_dir, platform.folder));
        std::erase_if(dead, [&](const Published& product) {
            if (!inspection.project().scope.examines(product.source)) {
                return true;
            }
            const Source* source = inspection.sources().find(platform, product.source);
            const auto keeps_it = [&](const Job& job) {
                const DeclaredProduct* declared = job.find(product.name.sub_id);
                return job.verdict == Verdict::failed || job.verdict == Verdict::waiting ||
                       job.verdict == Verdict::skipped ||
                       (declared != nullptr && declared->path == product.path && !declared->intermediate);
            };
            return source != nullptr &&
                   (source->state != Source::State::planned || std::ranges::any_of(source->jobs, keeps_it));
        });
        std::map<std::string_view, const Published*> by_path;
        for (const Published& product : dead) {
            by_path[product.path] = &product;
        }
        for (const Job& job : dead.empty() ? std::span<Job>() : inspection.graph().jobs()) {
            for (const DeclaredProduct& product : job.declared->products) {
                if (&job.platform() == &platform && !product.intermediate) {
                    by_path.erase(product.path); // another source or SubId takes its place
                }
            }
        }
        for (const auto& [path, product] : by_path) {
            visit(platform, *product);
        }
    }
}

std::vector<Diagnostic> settings_errors(const Inspection& inspection) {
    std::vector<Diagnostic> errors = inspection.project().settings().diagnostics();
    std::erase_if(errors, [](const Diagnostic& any) { return any.severity != Severity::error; });
    return errors;
}

bool print_text(Inspections& inspections, Inspection& inspection, Printer& printer) {
    constexpr std::array verbs{"", "would run", "would restore", "may prune", "undecided", "would wait", "would fail"};
    std::array<size_t, verbs.size()> counts{};
    Console console;
    for_each_action(inspection, [&](const Action& action) {
        const auto index = static_cast<size_t>(action.prediction);
        const std::string why = action.prediction == Prediction::undecided ? "an intermediate has to be made first"
                                : action.job == nullptr                    ? "its jobs cannot be planned"
                                                                           : summarize(action.reasons);
        printer.line("{} {}{}: {}", verbs.at(index),
                     action.job != nullptr ? action.job->describe() : "'" + action.source->path.text() + "'",
                     inspections.qualify(inspection, *action.source->platform), why);
        printer.write(console.take_untold(action.errors));
        ++counts.at(index);
    });
    size_t removed = 0;
    for_each_dead_product(inspection, [&](const Platform& platform, const Published& product) {
        printer.line("would remove '{}': nothing makes it any more", join(platform.folder, product.path));
        ++removed;
    });
    const std::string other_errors = console.take_untold(settings_errors(inspection));
    printer.write(other_errors);
    size_t& failures = counts.at(static_cast<size_t>(Prediction::fail));
    failures += other_errors.empty() ? 0 : 1;

    std::vector<std::string> totals;
    for (size_t i = 0; i < counts.size(); ++i) {
        if (counts[i] > 0) {
            totals.push_back(fmt::format("{} {}", verbs.at(i), counts[i]));
        }
    }
    if (removed > 0) {
        totals.push_back(fmt::format("would remove {}", removed));
    }
    printer.line("{}: {}{}", inspection.target().name, fmt::join(totals, ", "), totals.empty() ? "up to date" : "");
    return failures == 0;
}

bool write_json(Inspection& inspection, JsonWriter& json) {
    const auto write_head = [&](std::string_view action, const Platform& platform, std::string_view source) {
        json.key("action").text(action);
        json.key("target").text(inspection.target().name);
        json.key("platform").text(platform.name);
        json.key("source").text(source);
    };
    bool may_succeed = settings_errors(inspection).empty();
    for_each_action(inspection, [&](const Action& action) {
        may_succeed &= action.prediction != Prediction::fail;
        json.object([&] {
            write_head(name_of(action.prediction), *action.source->platform, action.source->path.text());
            if (action.job != nullptr) {
                json.key("builder").text(action.job->builder().name());
                json.key("job").text(action.job->declared->name);
            }
            write_json(action.reasons, json.key("reasons"));
            write_json(action.errors, json.key("diagnostics"));
        });
    });
    for_each_dead_product(inspection, [&](const Platform& platform, const Published& product) {
        json.object([&] {
            write_head("remove", platform, product.source);
            json.key("path").text(product.path);
        });
    });
    return may_succeed;
}

void select(Inspections& inspections, const std::vector<std::string>& names) {
    NamedSources sources(names);
    for (Inspection& inspection : inspections) {
        sources.in(inspection.target()).choose(inspection.graph());
    }
    sources.require_all_found();
}

} // namespace

bool print_dry_run(Inspections& inspections, const std::vector<std::string>& names, bool as_json) {
    if (!names.empty()) {
        select(inspections, names);
    }
    Printer printer;
    bool may_succeed = true;
    JsonWriter json(printer);
    const auto print_all = [&] {
        for (Inspection& inspection : inspections) {
            may_succeed &= as_json ? write_json(inspection, json) : print_text(inspections, inspection, printer);
        }
    };
    as_json ? json.list(print_all) : print_all();
    printer.flush();
    return may_succeed;
}

} // namespace assetninja
