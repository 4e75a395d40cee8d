// What .material and .materialtype files have in common.
#pragma once

#include "builders/common/sources.hpp"

namespace assetninja::material {

/// A value, and the source that it stands in.
struct Located {
    Value value;
    std::string source;

    std::string reference() const { return art::read_reference(value, source); }
};

/// Checks the settings, and returns the only one.
bool allows_missing(const sdk::Request& request);

/// Checks its "version", and that it has no other key than that and `keys`.
Value read_document(sdk::Request& request, const std::string& source, std::vector<std::string> keys);

} // namespace assetninja::material
