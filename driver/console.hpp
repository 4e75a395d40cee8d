#pragma once

#include <assetninja/diagnostic.hpp>

#include <functional>
#include <mutex>
#include <unordered_set>
#include <vector>

namespace assetninja {

/// As a compiler would print it, with a final newline.
std::string format_diagnostic(const Diagnostic& diagnostic);

/// A program's `main`: returns what `run` does, or prints what it throws and returns a failing exit status.
int report_errors(const std::function<int()>& run);

/// Tells the user each thing once, however many platforms or rounds come across it. Any thread may call it.
class Console {
public:
    /// The text of those that have not been told yet, for the caller to get printed.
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
