// What .material and .materialtype files have in common.
#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::material {

/// A value, and the source that it stands in.
struct Located {
    Value value;
    std::string source;

    /// The source path that the value names. It counts from the source root, or from the folder of `source` if it
    /// starts with "./" or "../". The disk has no say: a look at the other file would make it a source dependency.
    std::string reference() const;
};

/// Checks its "version", and that it has no other key than that and `keys`.
Value read_document(sdk::Request& request, const std::string& source, std::vector<std::string> keys);

/// Whether `source` ends with `extension`, in any letter case.
bool has_extension(std::string_view source, std::string_view extension);

} // namespace assetninja::material
