#include "builders/shader/includer.hpp"

#include "builders/common/reading.hpp"
#include "builders/shader/includes.hpp"

#include <algorithm>

namespace assetninja::shader {
namespace {

/// glslang does not know `#pragma once`. Returns whether `text` had one, which is now blank.
bool take_pragma_once(std::string& text) {
    if (text.find("once") == std::string::npos) {
        return false;
    }
    const std::vector<Token> tokens = read_tokens(text);
    for (const Directive& directive : find_directives(tokens)) {
        if (directive.name == "pragma" && directive.argument(0) == "once") {
            blank_out(text, directive.text.data() - text.data(), directive.text.size());
            return true;
        }
    }
    return false;
}

/// glslang does not say which line asks for a file.
int line_that_includes(const std::string& path, const std::string& includer, std::string_view text) {
    const std::vector<Token> tokens = read_tokens(text);
    for (const Directive& directive : find_directives(tokens)) {
        if (std::ranges::count(include_paths(includer, directive), path) > 0) {
            return directive.line;
        }
    }
    return 0;
}

} // namespace

Includer::IncludeResult* Includer::includeLocal(const char* name, const char* includer, size_t depth) {
    return include(include_path(includer, name), includer, depth);
}

Includer::IncludeResult* Includer::includeSystem(const char* name, const char* includer, size_t depth) {
    return include(include_path("", name), includer, depth);
}

// No exception may pass through glslang, which would be left with the wrong memory pool for the next shader.
Includer::IncludeResult* Includer::include(const std::string& path, const std::string& includer, size_t depth) {
    if (!request_.find(path)) {
        return nullptr;
    }
    std::string& text = texts_.emplace_back();
    try {
        if (depth > max_include_depth && !std::exchange(too_deep_, true)) {
            throw nested_too_deeply(path);
        }
        if (!too_deep_ && !included_once_.contains(path)) {
            text = stock::read_text(request_, path);
        }
    } catch (const Error& error) {
        errors_.push_back(error.diagnostic());
    }
    if (take_pragma_once(text)) {
        included_once_.insert(path);
    }
    first_uses_.try_emplace(path, Use{includer, text});
    return new IncludeResult(path, text.data(), text.size(), nullptr);
}

std::string Includer::chain_to(const std::string& path) const {
    std::string notes;
    for (auto use = first_uses_.find(path); use != first_uses_.end();) {
        const auto includer = first_uses_.find(use->second.includer);
        if (includer != first_uses_.end()) {
            notes +=
                included_from(includer->first, line_that_includes(use->first, includer->first, includer->second.text));
        }
        use = includer;
    }
    return notes;
}

} // namespace assetninja::shader
