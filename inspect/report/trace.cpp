#include "inspect/report/report.hpp"

#include <algorithm>

namespace assetninja {
namespace {

/// Thread 0 has the build as a whole, so the workers count from 1.
void write_events(const Report& report, uint64_t process, int64_t origin, JsonWriter& json) {
    const auto write_event = [&](std::string_view phase, std::string_view name, uint64_t thread,
                                 const auto& write_rest) {
        json.object([&] {
            json.key("ph").text(phase);
            json.key("name").text(name);
            json.key("pid").number(process);
            json.key("tid").number(thread);
            write_rest();
        });
    };
    const auto write_name = [&](std::string_view what, uint64_t thread, std::string_view name) {
        write_event("M", what, thread, [&] { json.key("args").object([&] { json.key("name").text(name); }); });
    };
    const Journal& journal = report.journal;
    const auto write_span = [&](int64_t start, int64_t end) {
        json.key("ts").number(journal.start - origin + start);
        json.key("dur").number(end - start);
    };
    write_name("process_name", 0, report.inspection->target().name);
    write_name("thread_name", 0, "build");
    for (uint32_t worker = 1; worker <= journal.workers; ++worker) {
        write_name("thread_name", worker, fmt::format("worker {}", worker));
    }
    write_event("X", report.inspection->target().name, 0, [&] { write_span(0, journal.duration); });
    for (const Journal::Entry& entry : journal.entries) {
        if (entry.timing.end == 0) {
            continue;
        }
        write_event("X", entry.source, entry.timing.worker + 1, [&] {
            json.key("cat").text(entry.builder);
            write_span(entry.timing.start, entry.timing.end);
            json.key("args").object([&] {
                json.key("platform").text(entry.platform);
                json.key("job").text(entry.job);
                json.key("outcome").text(name_of(entry.ending));
            });
        });
    }
}

} // namespace

void print_trace(std::span<const Report> reports, Printer& printer) {
    const auto was_built = [](const Report& report) { return report.journal.start != 0; };
    int64_t origin = std::numeric_limits<int64_t>::max();
    for (const Report& report : reports) {
        origin = was_built(report) ? std::min(origin, report.journal.start) : origin;
    }
    JsonWriter json(printer);
    json.object([&] {
        json.key("traceEvents").list([&] {
            for (size_t i = 0; i < reports.size(); ++i) {
                if (was_built(reports[i])) {
                    write_events(reports[i], i + 1, origin, json);
                }
            }
        });
    });
}

} // namespace assetninja
