#include "driver/failures.hpp"

#include "core/state_file.hpp"

namespace assetninja {
namespace {

constexpr int failures_version = 1;

struct Row {
    Hash job;
    JobKey key;
    std::vector<Diagnostic> diagnostics;

    static auto fields(auto& self) { return std::tie(self.job, self.key, self.diagnostics); }
};

std::string failures_file(const Target& target) {
    return join(target.state_dir, "failures");
}

Hash identify(const Job& job) {
    return hash_values(job.source->path.text(), job.platform().name, job.builder().name(), job.declared->name);
}

} // namespace

Failures::Failures(const Target& target) {
    std::vector<Row> rows;
    if (const auto bytes = read_state_file(failures_file(target), failures_version)) {
        Decoder(*bytes).read(rows);
    }
    for (Row& row : rows) {
        by_job_[row.job] = {row.key, std::move(row.diagnostics)};
    }
}

const Progress::Failure* Failures::of(const Job& job) const {
    const auto found = by_job_.empty() ? by_job_.end() : by_job_.find(identify(job));
    return found != by_job_.end() ? &found->second : nullptr;
}

void write_failures(Graph& graph) {
    const Failures earlier(graph.target());
    std::vector<Row> rows;
    for (const Job& job : graph.jobs()) {
        const Progress::Failure* failure = job.record->progress.failure.get();
        if (job.verdict == Verdict::skipped) {
            failure = earlier.of(job);
        }
        if (failure != nullptr && (job.verdict == Verdict::failed || job.verdict == Verdict::skipped)) {
            rows.push_back({identify(job), failure->key, failure->diagnostics});
        }
    }
    if (rows.empty()) {
        remove_file(failures_file(graph.target()));
    } else {
        write_state_file(failures_file(graph.target()), failures_version, Encoder().add(rows).bytes());
    }
}

} // namespace assetninja
