#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assetninja {

/// A pattern for whole paths. `*`, `?` and `[a-z]` stay within one name, `**` as a name of its own stands for any
/// number of folders, and a backslash makes the next character plain.
class Glob {
public:
    explicit Glob(std::string pattern);

    static bool has_wildcards(std::string_view text) { return text.find_first_of("*?[") != std::string_view::npos; }

    /// A glob that matches just `path`.
    static std::string escape(std::string_view path);

    bool matches(std::string_view path) const;

    /// The folder that every match is in or below. Empty, or ends with '/'.
    std::string_view folder() const;

    /// Whether a match can be in a subfolder of `folder()`.
    bool is_recursive() const;

private:
    std::string pattern_;
    size_t plain_ending_; ///< The length of the text that every match ends with.
};

/// Patterns as in a .gitignore file. One without a '/' matches at any depth, one that matches a folder matches all
/// that is in it, a final '/' matches folders only, '!' negates, and the last pattern that matches decides.
class Patterns {
public:
    Patterns() = default;
    explicit Patterns(const std::vector<std::string>& patterns);

    bool matches(std::string_view path, bool is_folder = false) const;

private:
    struct Pattern {
        Glob glob;
        bool anchored;
        bool folders_only;
        bool negated;
    };

    std::vector<Pattern> patterns_;
};

} // namespace assetninja
