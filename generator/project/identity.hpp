#pragma once

#include "generator/project/builders.hpp"

namespace assetninja {

/// Gives `builder` its description, its identity and its hosts. It is started, to describe itself, only if the files
/// that it is made of differ from those in `record`.
void identify(Builder& builder, Stored<BuilderRecord>& record, const Target& target, Records& records);

} // namespace assetninja
