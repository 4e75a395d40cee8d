#pragma once

#include "builders/model/document.hpp"

namespace assetninja::model {

/// An unknown extension may hold indices, which mean something else once a model is split. So each is removed and
/// noted as a loss, or refused if the model requires it.
void remove_unknown_extensions(Document& document, const Options& options);

/// The names of the extensions anywhere in `json`.
std::set<std::string> list_extensions(Json& json);

/// The object in `owner` for references to other products: see formats/model.hpp.
Json& links_of(Json& owner);

} // namespace assetninja::model
