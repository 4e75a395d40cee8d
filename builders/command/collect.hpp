// This is COLLECT. bundle.hpp says how it works.
#pragma once

#include "builders/command/recipe.hpp"

namespace assetninja::command {

/// Returns the pattern that makes the builder take its own bundles.
std::string bundle_pattern(const Recipe& recipe);

/// Returns the intermediate product that holds what the job of `request` collects.
sdk::Product declare_bundle(const Recipe& recipe, const sdk::Request& request);

/// Returns the folder that each of the COLLECT globs starts in, as a product's path.
Strings collected_folders(const Recipe& recipe, const sdk::Request& request);

/// Puts the files in `staging` that COLLECT matches into the job's bundle.
void collect(const Recipe& recipe, const std::string& staging, sdk::ProcessJob& request);

/// Returns whether the request's source is a bundle, of this command or of another.
bool is_about_bundle(const sdk::Request& request);

void declare_extraction(const Recipe& recipe, sdk::CreateJobs& request);
void extract(sdk::ProcessJob& request);

} // namespace assetninja::command
