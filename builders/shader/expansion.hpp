#pragma once

#include "builders/shader/options.hpp"

namespace assetninja::shader {

/// A shader as one text, with its includes in their places and its defines after `#version`. Conditions and macros stay
/// as they are, since only the compiler that gets the text knows which of its own macros are defined. So an include is
/// expanded whatever condition it is under, and one that is missing becomes an `#error`.
struct Expansion {
    /// One use of a file.
    struct Use {
        std::string source;
        std::string chain; ///< The notes that say how it was included.
    };

    struct Origin {
        size_t use = 0;
        int line = 0; ///< It is 0 for a line that no file has.
    };

    std::string text;
    std::vector<Use> uses;
    std::vector<Origin> origins; ///< There is one for each line of the text.

    /// Returns the text without any `#line`, so that a compiler's messages have the lines that `locate` needs.
    std::string text_for_compiler() const;

    /// Moves a diagnostic from its line of the text to the file and the line that this came from.
    void locate(Diagnostic& diagnostic, sdk::Request& request) const;
};

Expansion expand(sdk::Request& request, const std::string& source, const Defines& defines);

} // namespace assetninja::shader
