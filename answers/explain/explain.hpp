// assetninja explain
#pragma once

#include "answers/printer.hpp"
#include "answers/subjects.hpp"

namespace assetninja {

void print_explanations(Inspections& inspections, std::span<const Subject> subjects, bool as_json, Printer& printer);

} // namespace assetninja
