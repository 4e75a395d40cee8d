#pragma once

#include "builders/model/document.hpp"
#include "builders/model/stream.hpp"

namespace assetninja::model {

/// glTF's name for elements of `width` components.
std::string type_of(size_t width);

/// A sparse accessor comes out dense.
Stream read_accessor(Document& document, const Json& number);

} // namespace assetninja::model
