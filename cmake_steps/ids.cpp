// A product is named by its path, as a template argument. An identifier made from the path could be a keyword, a
// macro, or that of another product.

#include "cmake_steps/cpp_text.hpp"
#include "cmake_steps/steps.hpp"
#include "restat_tool/published.hpp"

#include <fmt/format.h>

namespace assetninja {

void write_ids(const std::string& products, const std::string& name_space, const std::string& output) {
    std::string text = fmt::format("{}#pragma once\n\n#include <assetninja/products.hpp>\n\nnamespace {} {{\n\n"
                                   "template <assetninja::Text Path>\n"
                                   "inline constexpr auto id = assetninja::no_such_product<Path>();\n\n",
                                   generated_notice, name_space);
    for (const Published& product : choose_products(products, {"*"})) {
        text += fmt::format("template <>\ninline constexpr auto id<{0}> = "
                            "assetninja::ProductId<{1}>{{{{{2:#x}U, {3:#x}U}}, {4}U, {0}}};\n",
                            literal(product.path), literal(product.type), product.name.asset_id.high,
                            product.name.asset_id.low, format_as(product.name.sub_id));
    }
    write_if_changed(output, text + fmt::format("\n}} // namespace {}\n", name_space));
}

} // namespace assetninja
