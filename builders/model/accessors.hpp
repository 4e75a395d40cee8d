#pragma once

#include "builders/model/document.hpp"

namespace assetninja::model {

/// glTF's name for elements of `width` components.
std::string type_of(size_t width);

/// Returns a stream of the accessor's type, without elements.
Stream empty_stream_of(const Json& accessor);

/// A sparse accessor comes out dense.
Stream read_accessor(Document& document, const Json& number);

} // namespace assetninja::model
