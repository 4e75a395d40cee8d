#pragma once

#include "generator/plan/graph.hpp"

#include <map>

namespace assetninja {

/// One slip in a file can fail thousands of variants. This gathers their errors, so that each is told once. Errors are
/// equal if they have the same place and the same first line, whatever their notes say.
class VariantErrors {
public:
    void add(const Job& job, std::span<const Diagnostic> diagnostics);

    /// Returns each error as its first job gave it, with a note that names that job and counts the others.
    std::vector<Diagnostic> list() const;

private:
    struct Group {
        Diagnostic diagnostic;
        const Job* first = nullptr;
        const Job* last = nullptr;
        size_t jobs = 0;
    };

    std::vector<Group> groups_;
    std::map<std::tuple<std::string, int, std::string>, size_t> positions_;
};

} // namespace assetninja
