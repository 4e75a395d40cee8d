// Placeholders such as <SOURCE>, <OUTPUT:1> and <SETTING:size=64>.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace assetninja::command {

using Strings = std::vector<std::string>;

struct Placeholder {
    std::string name;
    std::string argument;                ///< What follows the ':'.
    std::optional<std::string> fallback; ///< What follows the '='.
};

/// Text with placeholders in it. A '<' that no name in capitals and no '>' follows is plain text.
class Template {
public:
    explicit Template(std::string_view text);

    const std::vector<Placeholder>& placeholders() const { return placeholders_; }

    /// A placeholder stands for any number of values, and the whole text is repeated for each.
    /// Values are never searched for placeholders.
    Strings expand(const std::function<Strings(const Placeholder&)>& values_of) const;

    bool has_wildcards() const;

    /// The placeholder that the text starts with, or null.
    const Placeholder* leading() const {
        return texts_.size() > 1 && texts_[0].empty() ? placeholders_.data() : nullptr;
    }

private:
    Strings texts_; ///< Before, between and after the placeholders.
    std::vector<Placeholder> placeholders_;
};

} // namespace assetninja::command
