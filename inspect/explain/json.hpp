// The JSON that explain, a dry run and the report have in common.
#pragma once

#include "inspect/explain/reasons.hpp"
#include "inspect/printer.hpp"

namespace assetninja {

void write_json(const Reasons& reasons, JsonWriter& json);
void write_json(std::span<const Diagnostic> diagnostics, JsonWriter& json);

/// Writes a diagnostic into an object that the caller has opened.
void write_members(const Diagnostic& diagnostic, JsonWriter& json);

} // namespace assetninja
