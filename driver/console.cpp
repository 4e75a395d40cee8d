#include "driver/console.hpp"

#include "core/interrupt.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace assetninja {

std::string format_diagnostic(const Diagnostic& diagnostic) {
    return fmt::format("{}{}: {}: {}\n", diagnostic.source.empty() ? "assetninja" : diagnostic.source,
                       diagnostic.line > 0 ? fmt::format(":{}", diagnostic.line) : "",
                       diagnostic.severity == Severity::error ? "error" : "warning", diagnostic.message);
}

int report_errors(const std::function<int()>& run) {
    try {
        return run();
    } catch (const std::exception& error) {
        const auto* ours = dynamic_cast<const Error*>(&error);
        const Diagnostic diagnostic = ours != nullptr ? ours->diagnostic() : Diagnostic{.message = error.what()};
        std::fputs(format_diagnostic(diagnostic).c_str(), stderr);
        return is_interrupted() ? 130 : 1;
    }
}

std::string Console::take_untold(std::span<const Diagnostic> diagnostics) {
    std::string untold;
    for (const Diagnostic& diagnostic : diagnostics) {
        const std::string text = format_diagnostic(diagnostic);
        const std::scoped_lock lock(mutex_);
        if (texts_.insert(text).second) {
            untold += text;
            told_.push_back(diagnostic);
        }
    }
    return untold;
}

std::vector<Diagnostic> Console::told() const {
    const std::scoped_lock lock(mutex_);
    return told_;
}

void Console::print(std::string_view text) {
    if (!text.empty()) {
        std::fwrite(text.data(), 1, text.size(), stdout);
        std::fflush(stdout);
    }
}

} // namespace assetninja
