// What planning does differently when the OUTPUT_DIR is a source folder.
#pragma once

#include "generator/plan/graph.hpp"

namespace assetninja {

/// Returns whether a product of `source` would be written over that source's own file.
bool is_own_file(const Target& target, const Source& source, const DeclaredProduct& product);

/// Returns whether the job would copy its source onto itself. Its product is then the source's own file, which is never
/// written. Ninja must not have that as an output either, since it deletes the outputs of an interrupted edge.
bool copies_onto_itself(const Target& target, const Job& job);

/// Records the source's file as the product of such a job. The job is then current, unless it names other files and
/// has to run to refer to those.
void record_source_as_product(Job& job, SourceDependencies& dependencies);

/// A scan leaves out the products that the ownership list has. Those that it lacks, as in a fresh checkout, show only
/// by lying where another source's product belongs. This takes them from their builders.
void set_aside_unlisted_products(const Target& target, Sources& sources);

} // namespace assetninja
