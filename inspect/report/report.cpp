#include "inspect/report/report.hpp"

#include "inspect/explain/json.hpp"

#include <array>

namespace assetninja {
namespace {

constexpr std::array ending_names{"built", "restored", "pruned", "failed", "waiting"};

void write_job_totals(const Report& report, JsonWriter& json) {
    std::array<uint64_t, ending_names.size()> counts{};
    std::map<std::string_view, int64_t> times;
    for (const Journal::Entry& entry : report.journal.entries) {
        ++counts.at(static_cast<size_t>(entry.ending));
        times[entry.builder] += entry.timing.end - entry.timing.start;
    }
    for (size_t i = 0; i < counts.size(); ++i) {
        json.key(ending_names.at(i)).number(counts[i]);
    }
    json.key("milliseconds_by_builder").object([&] {
        for (const auto& [builder, time] : times) {
            json.key(builder).number(time / 1000);
        }
    });
}

void write_sizes(Graph& graph, JsonWriter& json) {
    std::map<std::string_view, std::map<std::string_view, uint64_t>> sizes;
    for (const Job& job : graph.jobs()) {
        for (const auto& [declared, file, is_ours] : job.record->products) {
            if (!declared.intermediate) {
                sizes[job.platform().name][declared.type] += file.stat.size;
            }
        }
    }
    for (const auto& platform : sizes) {
        json.key(platform.first).object([&] {
            for (const auto& [type, bytes] : platform.second) {
                json.key(type).number(bytes);
            }
        });
    }
}

} // namespace

const Job* Report::job_of(const Journal::Entry& entry) const {
    for (const Source& source : inspection->sources().with_path(entry.source)) {
        for (const Job& job : source.jobs) {
            if (job.declared->name == entry.job && job.builder().name() == entry.builder &&
                job.platform().name == entry.platform) {
                return &job;
            }
        }
    }
    return nullptr;
}

std::vector<Report> gather_reports(Inspections& inspections) {
    std::vector<Report> reports;
    for (Inspection& inspection : inspections) {
        reports.push_back({&inspection, read_journal(inspection.target()).value_or(Journal())});
    }
    return reports;
}

std::string_view name_of(Journal::Ending ending) {
    return ending_names.at(static_cast<size_t>(ending));
}

void print_totals(std::span<const Report> reports, Printer& printer) {
    JsonWriter json(printer);
    json.objects(reports, [&](const Report& report) {
        json.key("target").text(report.inspection->target().name);
        json.key("time").number(report.journal.start / 1000);
        json.key("milliseconds").number(report.journal.duration / 1000);
        json.key("sources_in_scope").number(report.journal.sources);
        write_job_totals(report, json);
        json.key("bytes").object([&] { write_sizes(report.inspection->graph(), json); });
        write_json(report.journal.diagnostics, json.key("diagnostics"));
    });
}

} // namespace assetninja
