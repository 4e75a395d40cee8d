// The JSON document reader, against the library's own parser.
#include "tests/fuzz/fuzz.hpp"

#include <assetninja/limits.hpp>

#include <nlohmann/json.hpp>

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    Value value = Value::parse(std::string(bytes), "file");
    const std::string text = to_text(value.json());
    require(text == to_text(Json::parse(bytes, nullptr, true, /*ignore_comments=*/true)),
            "the values are the library's");
    require(!nests_deeper_than(text, max_nesting), "the nesting is within the limit");

    for (int line = 1;;) { // down through the last items
        const int next = value.diagnostic(Severity::error, "").line;
        require(line <= next && next <= 1 + std::ranges::count(bytes, '\n'), "an item's line is within its parent");
        line = next;
        if (!value.json().is_structured() || value.json().empty()) {
            break;
        }
        value = value.is_list() ? value.items().back() : value.members().back().second;
    }
    if (value.is_number()) {
        value.integer(INT32_MIN, UINT32_MAX);
    } else {
        value.one_of({"color", "normal"});
    }
}

} // namespace assetninja
