// The errors and warnings that hold for a project as it is, whichever build printed them.
#pragma once

#include "generator/plan/round.hpp"

namespace assetninja {

struct Problem {
    Diagnostic diagnostic;
    std::vector<const Source*> sources; ///< The sources that have it. An error in an included file may have many.
};

/// Returns the problems of the round's sources and of the whole project, each once. `index` must be up to date.
std::vector<Problem> list_problems(Round& round, const Index& index);

/// Returns the warnings among `told` that are about one build and not about the project, such as a cache's.
std::vector<Diagnostic> keep_passing_warnings(std::vector<Diagnostic> told, Round& round, const Index& index);

} // namespace assetninja
