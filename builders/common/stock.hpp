// What CMake knows about the builder that is being compiled. StockBuilder.cmake writes the definitions.
#pragma once

#include <string>
#include <vector>

namespace assetninja::stock {

/// A digest of the builder's source and the SDK's. It stands for the program in a job's key, so that all machines and
/// configurations share their results. A builder appends the versions of its own libraries.
std::string version();

std::vector<std::string> patterns();

} // namespace assetninja::stock
