// assetninja report
#pragma once

#include "driver/catalog.hpp"
#include "driver/journal.hpp"
#include "driver/problems.hpp"
#include "inspect/inspection.hpp"
#include "inspect/printer.hpp"

namespace assetninja {

/// A target as it is, and its last build that had anything to do.
struct Report {
    /// A product that is in the output folder, with the size that it has there.
    struct File : Shipped {
        uint64_t size = 0;
    };

    Inspection* inspection = nullptr;
    Journal journal; ///< It is empty if there has been none.
    std::vector<Problem> problems;
    size_t failed = 0; ///< It counts what the console does: jobs, sources without a plan, and errors of neither.
    std::vector<const Job*> waiting;
    size_t outdated = 0;     ///< How many jobs the next build has to look at, beyond those that fail or wait.
    std::vector<File> files; ///< They are sorted by source and SubId.

    /// Returns the entry's job, or null if that no longer exists.
    const Job* job_of(const Journal::Entry& entry) const;
};

std::vector<Report> gather_reports(Inspections& inspections);

std::string_view name_of(Journal::Ending ending);

/// Prints an HTML page that needs no other file.
void print_page(std::span<const Report> reports, Printer& printer);

/// Prints the last builds in Chrome's Trace Event Format, with a process for each target and a thread for each worker.
void print_trace(std::span<const Report> reports, Printer& printer);

/// Prints the totals as JSON.
void print_totals(std::span<const Report> reports, Printer& printer);

} // namespace assetninja
