#pragma once

#include "builders/shader/options.hpp"

namespace assetninja::shader {

/// The key of the plain shader's job. A variant's job has the variant's name.
inline constexpr const char* plain_key = "main";

struct Variant {
    Options options;
    std::map<std::string, std::string> choices; ///< If the matrix gave it, these are its labels by axis.
};

/// They are by name. The plain shader's name is empty.
using Variants = std::map<std::string, Variant>;

/// Returns all that a source's settings ask for. `defaults` is what the source's name says.
Variants read_variants(const Value& settings, Options defaults);

/// Fills in the placeholders of a variant's `output`.
std::string fill_output(const std::string& source, const std::string& name, const Variant& variant);

} // namespace assetninja::shader
