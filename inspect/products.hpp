// How the answers name a product.
#pragma once

#include "host/declarations.hpp"
#include "inspect/printer.hpp"

namespace assetninja {

/// Returns text such as "SubId 1 (layout)".
inline std::string describe_sub_id(const DeclaredProduct& product) {
    const std::string& name = product.label.empty() ? product.type : product.label;
    return fmt::format("SubId {}{}", format_as(product.sub_id), name.empty() ? "" : " (" + name + ")");
}

/// Returns text such as "SubId 1 (layout): types/pbr.materialtype.layout".
inline std::string describe_product(const DeclaredProduct& product) {
    return fmt::format("{}: {}{}", describe_sub_id(product), product.path,
                       product.intermediate ? ", an intermediate" : "");
}

inline void write_members(JsonWriter& json, const DeclaredProduct& product) {
    json.key("sub_id").number(format_as(product.sub_id));
    json.key("path").text(product.path);
    json.key("type").text(product.type);
    json.key("label").text(product.label);
    json.key("intermediate").boolean(product.intermediate);
}

} // namespace assetninja
