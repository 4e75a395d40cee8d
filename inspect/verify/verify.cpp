// Each request is repeated once, among copies of the files that it depends on. If that gives what is on record, all
// is well. If not, it is repeated a few more times, by new processes and in a later second, both among the copies and
// among the originals. Runs in one place that differ from each other are not deterministic. If just the two places
// differ, it reads a file that was not copied.
#include "inspect/verify/verify.hpp"

#include "core/parallel.hpp"
#include "inspect/verify/cache_audit.hpp"
#include "inspect/verify/rerunner.hpp"

#include <algorithm>
#include <thread>

namespace assetninja {
namespace {

using Clock = std::chrono::system_clock;
using Kind = Fault::Kind;

/// A suspect is run this often in each place. With fewer runs, a builder that picks one of two results would often pass
/// for one that misses a file.
constexpr int runs_for_a_suspect = 4;

/// Waits, so that a time stamp cannot come out the same twice.
void wait_for_the_second_after(Clock::time_point time) {
    using namespace std::chrono_literals;
    std::this_thread::sleep_until(std::chrono::floor<std::chrono::seconds>(std::min(time, Clock::now())) + 1020ms);
}

Clock::time_point last_product_time(std::span<const Trial> trials) {
    int64_t last = 0;
    for (const Trial& trial : trials) {
        for (const Product& product : trial.job != nullptr ? trial.job->record->products : std::span<Product>()) {
            last = std::max(last, product.file.stat.changed);
        }
    }
    return Clock::time_point(std::chrono::duration_cast<Clock::duration>(std::chrono::nanoseconds(last)));
}

class Verifier {
public:
    Verifier(Inspection& inspection, const std::string& folder)
        : inspection_(inspection), folder_(folder), declared_(inspection.target(), inspection.dependencies()),
          caches_(inspection, folder) {
        result_.target = &inspection.target();
    }

    /// `only` is one of its jobs, or null for all.
    void add(const Source& source, const Job* only) {
        if (source.state != Source::State::planned) {
            ++result_.outdated;
            return;
        }
        // Platforms that share a job's result share its key.
        const auto is_new = [&](const Hash& key) {
            return inspection_.target().platforms.size() == 1 || keys_.insert(key).second;
        };
        for (const Assignment& assignment : source.assignments) {
            if (const Trial trial{&source, &assignment}; is_new(trial.plan().key)) {
                trials_.push_back(trial);
            }
        }
        for (const Job& job : source.jobs) {
            if (only != nullptr && only != &job) {
                continue;
            }
            if (job.verdict != Verdict::current) {
                ++result_.outdated;
            } else if (is_new(job.record->key.hash)) {
                trials_.push_back({&source, job.assignment, &job});
                ++result_.jobs;
            }
        }
    }

    Verification run() {
        wait_for_the_second_after(last_product_time(trials_));
        {
            Rerunner rerunner(inspection_, declared_, folder_);
            parallel_for(trials_.size(), inspection_.threads(), [&](size_t i) { screen(trials_[i], rerunner); });
        }
        if (!suspects_.empty()) {
            wait_for_the_second_after(Clock::now());
            Rerunner rerunner(inspection_, declared_, folder_);
            parallel_for(suspects_.size(), inspection_.threads(),
                         [&](size_t i) { examine(suspects_[i].first, suspects_[i].second, rerunner); });
        }
        std::ranges::stable_sort(result_.faults, {}, [](const Fault& fault) {
            return std::tuple(fault.trial.source, fault.trial.assignment, fault.trial.job);
        });
        return std::move(result_);
    }

private:
    /// Runs in one place, up to the first that differs from those before it.
    struct Series {
        Rerun first;
        std::optional<Rerun> other;
    };

    void screen(const Trial& trial, Rerunner& rerunner) {
        Rerun rerun = rerunner.run(trial, Place::copy);
        if (rerun.digests != recorded_digests(trial)) {
            const std::scoped_lock lock(mutex_);
            suspects_.emplace_back(trial, std::move(rerun));
            return;
        }
        std::vector<Fault> faults;
        add_undeclared(trial, rerun.undeclared, faults);
        compare_caches(trial, rerun.digests, faults);
        report(trial, std::move(faults));
    }

    void examine(const Trial& trial, const Rerun& screened, Rerunner& rerunner) {
        std::set<std::string> undeclared;
        const auto repeat = [&](Place place, Rerun first) {
            Series series{std::move(first)};
            undeclared.merge(series.first.undeclared);
            for (int runs = 1; runs < runs_for_a_suspect && !series.other; ++runs) {
                Rerun next = rerunner.run(trial, place);
                undeclared.merge(next.undeclared);
                series.other = next.digests == series.first.digests ? std::nullopt : std::optional(std::move(next));
            }
            return series;
        };
        const Series original = repeat(Place::original, rerunner.run(trial, Place::original));
        const Series copy = repeat(Place::copy, screened);
        std::vector<Fault> faults;
        add_undeclared(trial, undeclared, faults);
        diagnose(trial, original, copy, faults);
        report(trial, std::move(faults));
    }

    /// `faults` has the undeclared files that were seen.
    void diagnose(const Trial& trial, const Series& original, const Series& copy, std::vector<Fault>& faults) {
        const Digests recorded = recorded_digests(trial);
        const Digests& usual = original.first.digests;
        // A product may contain its source's path, which the cache allows for. Among the copies it then differs anyway,
        // so only a failure there means something.
        const bool is_copy_telling = copy.first.digests.empty() || !mentions_checkout(trial, inspection_.target());
        if (original.other) {
            faults.push_back({Kind::nondeterministic, trial, describe_difference(trial, original, "from run to run")});
            return;
        }
        if (usual.empty()) {
            faults.push_back({Kind::failure, trial, original.first.error});
            return;
        }
        if (is_copy_telling && copy.other) {
            const char* when = usual == recorded ? "with the folder or the date of its files" : "from run to run";
            faults.push_back({Kind::nondeterministic, trial, describe_difference(trial, copy, when)});
            return;
        }
        if (is_copy_telling && copy.first.digests != usual && faults.empty()) {
            const std::string effect = copy.first.digests.empty()
                                           ? "it fails: " + copy.first.error
                                           : name_difference(trial, usual, copy.first.digests) + " comes out different";
            faults.push_back({Kind::undeclared, trial, "with only its declared files, " + effect});
        }
        if (usual != recorded) {
            faults.push_back({Kind::outdated, trial, name_difference(trial, usual, recorded) + " differs"});
        }
        compare_caches(trial, usual, faults);
    }

    static std::string describe_difference(const Trial& trial, const Series& series, std::string_view when) {
        if (series.first.digests.empty() || series.other->digests.empty()) {
            return "it fails only at times: " + series.first.error + series.other->error;
        }
        return fmt::format("{} differs {}", name_difference(trial, series.first.digests, series.other->digests), when);
    }

    static void add_undeclared(const Trial& trial, const std::set<std::string>& files, std::vector<Fault>& faults) {
        for (const std::string& file : files) {
            faults.push_back(
                {Kind::undeclared, trial, "where it is not observed, an edit to that file would not rerun it", file});
        }
    }

    void compare_caches(const Trial& trial, const Digests& right, std::vector<Fault>& faults) {
        const auto entries = trial.job != nullptr ? caches_.find(*trial.job) : std::vector<CacheAudit::Entry>();
        for (const auto& [cache, digests] : entries) {
            if (digests != right) {
                faults.push_back({Kind::cache, trial, name_difference(trial, right, digests) + " differs", cache});
            }
        }
        const std::scoped_lock lock(mutex_);
        result_.cached += entries.empty() ? 0 : 1;
    }

    /// An edit while the trial ran is not the builder's fault.
    void report(const Trial& trial, std::vector<Fault> faults) {
        if (faults.empty()) {
            return;
        }
        const auto edited =
            trial.source->find_disturbed(trial.source_dependencies(), inspection_.dependencies(), {start_});
        const std::scoped_lock lock(mutex_);
        if (edited || trial.builder().find_disturbed()) {
            ++result_.outdated;
        } else {
            std::ranges::move(faults, std::back_inserter(result_.faults));
        }
    }

    Inspection& inspection_;
    const std::string& folder_;
    const Moment start_ = inspection_.dependencies().begin_request();
    DeclaredFiles declared_;
    CacheAudit caches_;
    std::vector<Trial> trials_;
    std::set<Hash> keys_;

    std::mutex mutex_; ///< It guards the members below.
    std::vector<std::pair<Trial, Rerun>> suspects_;
    Verification result_;
};

} // namespace

Verification verify(Inspection& inspection, std::span<const Subject> subjects) {
    const std::string prefix = join(inspection.target().state_dir, "verify-");
    TemporaryFolder::remove_all(prefix);
    const TemporaryFolder folder(prefix);
    Verifier verifier(inspection, folder.path());
    for (const Subject& subject : subjects) {
        if (subject.source == nullptr) {
            throw Error(fmt::format("'{}' is not built, so it has no job to verify", subject.file));
        }
        if (subject.inspection == &inspection) {
            verifier.add(*subject.source, subject.job);
        }
    }
    for (const Source& source : subjects.empty() ? inspection.sources().all() : std::span<Source>()) {
        verifier.add(source, nullptr);
    }
    return verifier.run();
}

} // namespace assetninja
