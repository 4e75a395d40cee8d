#include "builders/shader/log.hpp"

#include <algorithm>
#include <charconv>

namespace assetninja::shader {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

/// Moves "<source>:<line>: " into `diagnostic`. A source's name can have colons of its own.
void take_place(std::string_view& text, Diagnostic& diagnostic) {
    const char* const end = text.data() + text.size();
    for (size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
        int line = 0;
        const auto [after, error] = std::from_chars(text.data() + colon + 1, end, line);
        if (std::string_view rest(after, end - after); error == std::errc() && take_prefix(rest, ": ")) {
            // Text that has no file, such as the defines, has a number for a name.
            if (text.find_first_not_of("-0123456789") < colon) {
                diagnostic.source = text.substr(0, colon);
                diagnostic.line = line;
            }
            text = rest;
            return;
        }
    }
}

bool says_nothing(std::string_view message) {
    return message.empty() || message.ends_with("No code generated.") || message == "compilation terminated";
}

} // namespace

std::vector<Diagnostic> parse_log(std::string_view log) {
    std::vector<Diagnostic> diagnostics;
    while (!log.empty()) {
        std::string_view line = log.substr(0, log.find('\n'));
        log.remove_prefix(std::min(line.size() + 1, log.size()));
        line = line.substr(0, line.find_last_not_of(' ') + 1);

        Diagnostic diagnostic;
        if (take_prefix(line, "WARNING: ")) {
            diagnostic.severity = Severity::warning;
        } else if (!take_prefix(line, "ERROR: ") && !take_prefix(line, "INTERNAL ERROR: ") &&
                   !take_prefix(line, "UNIMPLEMENTED: ")) {
            if (!diagnostics.empty() && !line.empty()) {
                diagnostics.back().message += note(line);
            }
            continue;
        }
        take_place(line, diagnostic);
        take_prefix(line, "'' : ");
        take_prefix(line, " ");
        if (!says_nothing(line)) {
            diagnostic.message = line;
            diagnostics.push_back(std::move(diagnostic));
        }
    }
    return diagnostics;
}

} // namespace assetninja::shader
