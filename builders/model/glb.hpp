#pragma once

#include "builders/model/accessors.hpp"

namespace assetninja::model {

/// A product in the making.
class Glb {
public:
    enum class Use { other, attribute, indices };

    /// The JSON that each product of `document` starts from.
    static Json start(const Document& document);

    explicit Glb(Json start) : json(std::move(start)) {}

    /// Returns the number of a new accessor.
    size_t add(const Stream& stream, Use use, bool needs_bounds = false);

    /// Adds to a list at the top, and returns the item's number.
    size_t append(std::string_view list, Json item);

    /// For an extension that has no object anywhere, and changes what the core allows.
    void require(const std::string& extension) { implied_.insert(extension); }

    std::string finish();

    Json json;

private:
    std::string binary_;
    std::set<std::string> implied_;
};

} // namespace assetninja::model
