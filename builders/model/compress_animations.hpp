#pragma once

#include "builders/model/document.hpp"

namespace assetninja::model {

/// Gives the document's animations fewer and coarser keys, for the setting `compress`.
void compress_animations(Document& document);

} // namespace assetninja::model
