// What the last build did that had anything to do.
#pragma once

#include "generator/plan/graph.hpp"

namespace assetninja {

struct Journal {
    enum class Ending : uint8_t { built, restored, pruned, failed, waiting };

    struct Entry {
        std::string source;
        std::string platform;
        std::string builder;
        std::string job;
        Ending ending = Ending::built;
        Timing timing; ///< All zero if the job never started.

        static auto fields(auto& self) {
            return std::tie(self.source, self.platform, self.builder, self.job, self.ending, self.timing);
        }
    };

    int64_t start = 0;    ///< In microseconds since 1970. It is the History::build of the jobs that ran.
    int64_t duration = 0; ///< In microseconds.
    uint32_t workers = 0;
    uint64_t sources = 0; ///< How many source paths the build had in its scope.
    std::vector<Diagnostic> diagnostics;
    std::vector<Entry> entries; ///< Sorted by source. Jobs that were current all along have none.
};

/// What has become of `job` at the end of a build, unless it was current all along or not wanted.
std::optional<Journal::Ending> ending_of(const Job& job);

/// `journal` has no entries yet: they come from `graph`.
void write_journal(const Journal& journal, Graph& graph);

/// Nothing if there has been no such build since the state folder was cleaned.
std::optional<Journal> read_journal(const Target& target);

} // namespace assetninja
