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

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line.substr(0, line.find_last_not_of(" \r") + 1);
}

/// Reads "a.vert:3", "a.hlsl:3:7" or "a.slang(3)". A place without a line is left out.
void read_place(std::string_view place, Diagnostic& diagnostic) {
    const size_t start = place.find_first_of(":(", place.find_last_not_of("0123456789:(), ") + 1);
    if (start != std::string_view::npos &&
        std::from_chars(place.data() + start + 1, place.data() + place.size(), diagnostic.line).ec == std::errc()) {
        diagnostic.source = place.substr(0, start);
    }
}

} // namespace

size_t count_errors(const Diagnostics& diagnostics) {
    return std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity);
}

Diagnostics parse_output(std::string_view output) {
    Diagnostics diagnostics;
    while (!output.empty()) {
        const std::string_view line = take_line(output);
        const size_t warning = line.find(": warning");
        const size_t start = std::min({warning, line.find(": error"), line.find(": fatal error")});
        const size_t end = start == std::string_view::npos ? start : line.find(": ", start + 2);
        if (end == std::string_view::npos) {
            continue;
        }
        std::string_view message = line.substr(end + 2);
        take_prefix(message, "'' : ");
        take_prefix(message, " ");
        if (!says_nothing(message)) {
            diagnostics.push_back({start == warning ? Severity::warning : Severity::error, std::string(message)});
            read_place(line.substr(0, start), diagnostics.back());
        }
    }
    return diagnostics;
}

Diagnostics parse_log(std::string_view log) {
    Diagnostics diagnostics;
    while (!log.empty()) {
        std::string_view line = take_line(log);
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
