#pragma once

#include "generator/project/builders.hpp"

namespace assetninja {

/// Returns the most that can be observed of a builder on this machine.
Observing best_observing(const BuilderConfig& config);

/// Gives `builder` its description, its identity and its hosts. It is started, to describe itself, only if the files
/// that it is made of differ from those in `record`.
void identify(Builder& builder, Stored<BuilderRecord>& record, const Target& target, FileStates& files);

} // namespace assetninja
