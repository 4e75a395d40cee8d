// The JSON that explain, a dry run and the report have in common.
#pragma once

#include "inspect/explain/reasons.hpp"
#include "inspect/printer.hpp"

namespace assetninja {

void write_json(const Reasons& reasons, JsonWriter& json);
void write_json(std::span<const Diagnostic> diagnostics, JsonWriter& json);

} // namespace assetninja
