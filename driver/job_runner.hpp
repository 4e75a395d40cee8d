// One run of one job: ask the builder, check that nothing moved meanwhile, commit.
#pragma once

#include "driver/workspace.hpp"
#include "generator/graph.hpp"
#include "generator/survey.hpp"

namespace assetninja {

struct Outcome {
    enum class Kind : uint8_t {
        built,
        restored,
        failed,
        disturbed ///< Something that it read changed while it ran, so its result was thrown away.
    };

    Kind kind = Kind::failed;
    JobRecord record; ///< If it was built or restored.
    std::vector<Diagnostic> diagnostics;
    std::string log;
};

/// Any thread may call it. It only reads the graph and the records.
class JobRunner {
public:
    JobRunner(Workspace& workspace, const Survey& survey, const Graph& graph, SourceDependencies& dependencies)
        : workspace_(workspace), survey_(survey), graph_(graph), dependencies_(dependencies) {}

    /// `twin` is a current job of another platform with the same key, whose products can be copied, or null.
    Outcome run(const Job& job, const Job* twin) const;

private:
    std::optional<Outcome> restore(const Job& job, const Job& twin) const;
    Outcome build(const Job& job) const;
    JobRequest request_for(const Job& job, const Staging& staging) const;
    std::optional<std::string> find_disturbed(const Job& job, const Reply& reply, Moment start) const;
    JobRecord commit(const Job& job, const Staging& staging, std::span<const Hash> hashes,
                     std::vector<std::string> found, std::vector<ProductDependency> references) const;

    Workspace& workspace_;
    const Survey& survey_;
    const Graph& graph_;
    SourceDependencies& dependencies_;
};

} // namespace assetninja
