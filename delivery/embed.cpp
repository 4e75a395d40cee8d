// The assembler reads the products itself, through .incbin. A compiler would take minutes over an array of numbers.

#include "core/path.hpp"
#include "delivery/cpp_text.hpp"
#include "delivery/steps.hpp"
#include "driver/published.hpp"

#include <fmt/format.h>

namespace assetninja {
namespace {

constexpr uint64_t alignment = 16;

/// Compilers address a program's own data with 32 bits.
constexpr uint64_t max_size = uint64_t{1} << 30U;

constexpr std::string_view source_template = R"(#include <assetninja/products.hpp>

#include <array>

#if defined(__APPLE__)
#define ENTER ".pushsection __TEXT,__const\n.private_extern {symbol}\n"
#define LEAVE ".popsection\n"
#elif defined(_WIN32)
#define ENTER ".section .rdata,\"dr\"\n"
#define LEAVE ".text\n"
#else
#define ENTER ".pushsection .rodata\n.hidden {symbol}\n"
#define LEAVE ".popsection\n"
#endif

// The hashes are here so that this file changes when a product does.
__asm__(ENTER ".globl {symbol}\n.balign {alignment}\n{symbol}:\n"
{directives}    LEAVE);

extern "C" const std::byte {symbol}[] __asm__("{symbol}");

namespace {name_space} {{

assetninja::EmbeddedProducts embedded();

assetninja::EmbeddedProducts embedded() {{
    static constexpr std::array<assetninja::EmbeddedProducts::Entry, {count}> entries{{{{
{entries}    }}}};
    return {{entries, {symbol}}};
}}

}} // namespace {name_space}
)";

} // namespace

void embed_products(const std::string& products, const Strings& patterns, const std::string& name_space,
                    const std::string& output) {
    const std::vector<Published> chosen = choose_products(products, patterns);
    if (chosen.empty()) {
        throw Error(fmt::format("no product in '{}' matches {}", products, fmt::join(patterns, " ")));
    }
    std::string directives;
    std::string entries;
    uint64_t offset = 0;
    for (const Published& product : chosen) {
        const uint64_t padding = alignment - product.size % alignment; // at least one zero, to end a text
        const std::string bytes =
            product.size == 0 ? ""
                              : fmt::format(".incbin {}, 0, {}\n", literal(join(products, product.path)), product.size);
        directives +=
            fmt::format("    {} // {}\n", literal(fmt::format("{}.zero {}\n", bytes, padding)), product.hash.hex());
        entries += fmt::format("        {{{}, {}, {}}},\n", literal(product.path), offset, product.size);
        offset += product.size + padding;
    }
    if (offset > max_size) {
        throw Error(fmt::format("{} MiB of products are too much to embed", offset >> 20U) +
                    note(fmt::format("the limit is {} MiB; choose fewer with PRODUCTS", max_size >> 20U)));
    }
    using namespace fmt::literals;
    write_if_changed(output,
                     std::string(generated_notice) +
                         fmt::format(source_template, "symbol"_a = "assetninja_embedded_" + name_space,
                                     "alignment"_a = alignment, "directives"_a = directives,
                                     "name_space"_a = name_space, "count"_a = chosen.size(), "entries"_a = entries));
}

} // namespace assetninja
