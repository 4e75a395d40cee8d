#include "builders/shader/includer.hpp"

#include "builders/common/reading.hpp"
#include "builders/shader/pragma.hpp"

#include <algorithm>
#include <utility>

namespace assetninja::shader {

Includer::IncludeResult* Includer::includeLocal(const char* name, const char* includer, size_t depth) {
    return include(includer, name, depth);
}

Includer::IncludeResult* Includer::includeSystem(const char* name, const char* /*includer*/, size_t depth) {
    return include("", name, depth);
}

// No exception may pass through glslang, which would be left with the wrong memory pool for the next shader.
Includer::IncludeResult* Includer::include(const std::string& from, std::string name, size_t depth) {
    constexpr size_t max_depth = 100;
    std::ranges::replace(name, '\\', '/');
    const size_t slashes = std::min(name.find_first_not_of('/'), name.size());
    const std::string path = sdk::beside(slashes > 0 ? "" : from, name.substr(slashes));
    if (!request_.find(path)) {
        return nullptr;
    }
    std::string& text = texts_.emplace_back();
    try {
        if (depth > max_depth && !std::exchange(too_deep_, true)) {
            throw Error("includes are nested more than " + std::to_string(max_depth) + " deep" +
                            note("a file that includes itself needs '#pragma once' or an include guard"),
                        path);
        }
        if (!too_deep_ && !included_once_.contains(path)) {
            text = stock::read_text(request_, path);
        }
    } catch (const Error& error) {
        request_.diagnostics.push_back(error.diagnostic());
    }
    if (const auto once = find_pragma(text, [](std::string_view word) { return word == "once"; })) {
        included_once_.insert(path);
        const size_t length = text.find("once", once->offset) + 4 - once->offset;
        text.replace(once->offset, length, length, ' ');
    }
    return new IncludeResult(path, text.data(), text.size(), nullptr);
}

} // namespace assetninja::shader
