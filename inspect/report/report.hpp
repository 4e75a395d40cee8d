// assetninja report
#pragma once

#include "driver/journal.hpp"
#include "inspect/inspection.hpp"
#include "inspect/printer.hpp"

namespace assetninja {

/// A target as it is, and its last build that had anything to do.
struct Report {
    Inspection* inspection = nullptr;
    Journal journal; ///< It is empty if there has been none.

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
