// A request whose reply is on record, and what it has declared that it reads.
#pragma once

#include "inspect/inspection.hpp"

#include <set>

namespace assetninja {

struct Trial {
    const Source* source = nullptr;
    const Assignment* assignment = nullptr;
    const Job* job = nullptr; ///< It is null for create_jobs.

    const Builder& builder() const { return *assignment->builder; }
    const Plan& plan() const { return *source->plan(builder(), assignment->is_hinted); }

    /// Returns the sorted source dependencies of the plan and the job.
    std::vector<std::string> source_dependencies() const;
};

/// What a request gave: a digest of each product, and then of the rest of the reply.
using Digests = std::vector<Hash>;

Digests digests_of(std::span<const DeclaredJob> jobs, std::span<const Hint> hints);
Digests digests_of(std::vector<Hash> products, std::span<const ProductDependency> references);
Digests recorded_digests(const Trial& trial);

/// Names the first thing that differs, such as "'a.png.ktx2'" or "the list of hints".
std::string name_difference(const Trial& trial, const Digests& one, const Digests& other);

/// Returns whether what is on record has the path of one of the project's folders in it.
bool mentions_checkout(const Trial& trial, const Target& target);

/// Finds the files that declarations stand for, as absolute paths. Any thread may call it.
class DeclaredFiles {
public:
    DeclaredFiles(const Target& target, SourceDependencies& dependencies)
        : target_(target), dependencies_(dependencies) {}

    /// Returns the files of the trial's source, inputs and source dependencies.
    std::set<std::string> of(const Trial& trial);

    /// Returns the folders that the trial has listed or looked for.
    std::vector<std::string> folders_of(const Trial& trial);

    const std::vector<std::string>& named(const Platform& platform, const std::string& name);

private:
    std::vector<std::string> names_of(const Trial& trial);

    const Target& target_;
    SourceDependencies& dependencies_;
    std::mutex mutex_;
    std::map<std::pair<const Platform*, std::string>, std::vector<std::string>> known_;
};

} // namespace assetninja
