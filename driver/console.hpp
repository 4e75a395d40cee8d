#pragma once

#include <assetninja/diagnostic.hpp>

#include <functional>
#include <mutex>
#include <unordered_set>
#include <vector>

namespace assetninja {

/// Formats a diagnostic as a compiler would print it, with a final newline.
std::string format_diagnostic(const Diagnostic& diagnostic);

/// Wraps a program's `main`. It returns the result of `run`, or prints what that throws and returns a failing exit
/// status.
int report_errors(const std::function<int()>& run);

/// Prints each diagnostic only once, however many platforms or rounds come across it. Any thread may call it.
class Console {
public:
    /// Returns the text of the diagnostics that have not been printed yet. The caller must print it.
    std::string take_untold(std::span<const Diagnostic> diagnostics);

    void tell(std::span<const Diagnostic> diagnostics) { print(take_untold(diagnostics)); }
    std::vector<Diagnostic> told() const;
    static void print(std::string_view text);

private:
    mutable std::mutex mutex_;
    std::unordered_set<std::string> texts_;
    std::vector<Diagnostic> told_;
};

} // namespace assetninja
