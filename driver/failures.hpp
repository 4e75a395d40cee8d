// Why jobs failed when they last ran. A build does not use this, since it tries them again. `explain` and `report` do.
#pragma once

#include "generator/plan/graph.hpp"

#include <map>

namespace assetninja {

class Failures {
public:
    /// Reads what the last build left.
    explicit Failures(const Target& target);

    /// Returns null if the job did not fail. The failure's key says whether anything has changed since.
    const Progress::Failure* of(const Job& job) const;

private:
    std::map<Hash, Progress::Failure> by_job_;
};

/// Keeps the failures of this build, and the earlier ones of the jobs that it was not asked for.
void write_failures(Graph& graph);

} // namespace assetninja
