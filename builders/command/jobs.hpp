#pragma once

#include "builders/command/recipe.hpp"

namespace assetninja::command {

/// Returns the sources that the builder takes.
Strings list_patterns(const Recipe& recipe);

void declare_job(const Recipe& recipe, sdk::CreateJobs& request);
void run_job(const Recipe& recipe, sdk::ProcessJob& request);

} // namespace assetninja::command
