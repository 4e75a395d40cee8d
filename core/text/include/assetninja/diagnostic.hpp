#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>

namespace assetninja {

enum class Severity { warning, error };

/// A message for the user. Further lines of `message` are notes: see `note`.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string message;
    std::string source; ///< A source path or an absolute one. If it is empty, the source that is being built is meant.
    int line = 0;       ///< Lines count from 1, and 0 stands for the whole file.

    static auto fields(auto& self) { return std::tie(self.severity, self.message, self.source, self.line); }
};

/// The one type that the pipeline and the builder SDK throw.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, std::string source = {}, int line = 0);

    Diagnostic diagnostic() const { return {Severity::error, what(), source_, line_}; }

private:
    std::string source_;
    int line_;
};

/// Returns `text` as a line to append to a message.
std::string note(std::string_view text);

/// Returns the name in `known` that `word` is most likely a misspelling of, if any is near.
std::optional<std::string> nearest_spelling(std::string_view word, std::span<const std::string> known);

/// Returns A note for an unknown `word`: the nearest spelling, or else the first few names that are known.
std::string spelling_note(std::string_view word, std::span<const std::string> known);

} // namespace assetninja
