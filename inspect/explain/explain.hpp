// assetninja explain
#pragma once

#include "inspect/printer.hpp"
#include "inspect/subjects.hpp"

namespace assetninja {

void print_explanations(Inspections& inspections, std::span<const Subject> subjects, bool as_json, Printer& printer);

} // namespace assetninja
