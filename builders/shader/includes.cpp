#include "builders/shader/includes.hpp"

#include <algorithm>

namespace assetninja::shader {

std::string include_path(const std::string& from, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const size_t slashes = std::min(name.find_first_not_of('/'), name.size());
    return sdk::beside(slashes > 0 ? "" : from, name.substr(slashes));
}

std::string included_name(const Directive& directive) {
    const size_t open = directive.text.find_first_of("\"<");
    if (directive.name != "include" || directive.arguments.empty() || directive.arguments[0].is_name() ||
        open == std::string_view::npos) {
        return "";
    }
    const size_t close = directive.text.find(directive.text[open] == '<' ? '>' : '"', open + 1);
    return close == std::string_view::npos ? "" : std::string(directive.text.substr(open + 1, close - open - 1));
}

std::vector<std::string> include_paths(const std::string& from, const Directive& directive) {
    const std::string name = included_name(directive);
    if (name.empty()) {
        return {};
    }
    std::vector<std::string> paths{include_path(directive.argument(0) == "<" ? "" : from, name)};
    if (std::string from_root = include_path("", name); from_root != paths[0]) {
        paths.push_back(std::move(from_root));
    }
    return paths;
}

std::string included_from(const std::string& source, int line) {
    return note("included from " + source + (line > 0 ? ":" + std::to_string(line) : ""));
}

std::string missing_include(std::string_view name) {
    return "cannot find the include file '" + std::string(name) + "'" +
           note("it is looked for beside this file, and then in SOURCE_DIRS and INCLUDE_DIRS");
}

Error nested_too_deeply(const std::string& path) {
    return Error("includes are nested more than " + std::to_string(max_include_depth) + " deep" +
                     note("a file that includes itself needs '#pragma once' or an include guard"),
                 path);
}

void locate_outside_file(Diagnostic& diagnostic, sdk::Request& request) {
    if (diagnostic.source.starts_with("../")) {
        diagnostic.source = sdk::to_utf8(request.find(diagnostic.source).value_or(request.file));
    }
}

} // namespace assetninja::shader
