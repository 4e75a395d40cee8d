// What a build says at its end.
#pragma once

#include "driver/console.hpp"
#include "driver/journal.hpp"
#include "generator/plan/project_snapshot.hpp"

namespace assetninja {

struct Summary {
    size_t built = 0;
    size_t restored = 0;
    size_t pruned = 0;
    size_t failed = 0;
    size_t waiting = 0;
    size_t removed = 0;
    double seconds = 0;

    size_t& count_of(Journal::Ending ending);
    bool succeeded() const { return failed == 0 && waiting == 0; }
    bool is_empty() const { return built + restored + pruned + failed + waiting + removed == 0; }

    /// Returns the summary as one line.
    std::string format(const std::string& target) const;
};

/// Counts the jobs by their final verdicts, and prints the errors that no edge has printed.
Summary sum_up(Graph& graph, const ProjectSnapshot& project, Console& console);

/// Returns text that says how many files of each extension were copied as they are, and how many no builder took.
std::string describe_leftovers(Sources& sources);

} // namespace assetninja
