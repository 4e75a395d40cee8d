#include "builders/command/placeholders.hpp"

#include <assetninja/glob.hpp>

#include <algorithm>

namespace assetninja::command {
namespace {

constexpr size_t npos = std::string_view::npos;

/// Removes the placeholder that `text` starts with, if it does.
std::optional<Placeholder> take_placeholder(std::string_view& text) {
    if (!text.starts_with('<')) {
        return std::nullopt;
    }
    const size_t name_end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789", 1);
    const size_t end = text.find('>');
    if (end == npos || name_end == 1 || text[1] < 'A' || (name_end != end && text[name_end] != ':')) {
        return std::nullopt;
    }
    Placeholder placeholder{std::string(text.substr(1, name_end - 1))};
    if (name_end != end) {
        const std::string_view rest = text.substr(name_end + 1, end - name_end - 1);
        placeholder.argument = rest.substr(0, rest.find('='));
        if (placeholder.argument.size() < rest.size()) {
            placeholder.fallback = rest.substr(placeholder.argument.size() + 1);
        }
    }
    text.remove_prefix(end + 1);
    return placeholder;
}

} // namespace

Template::Template(std::string_view text) : texts_(1) {
    while (!text.empty()) {
        auto placeholder = take_placeholder(text);
        if (!placeholder) {
            texts_.back() += text.front();
            text.remove_prefix(1);
        } else if (placeholder->name == "LT") {
            texts_.back() += '<';
        } else {
            placeholders_.push_back(std::move(*placeholder));
            texts_.emplace_back();
        }
    }
}

Strings Template::expand(const std::function<Strings(const Placeholder&)>& values_of) const {
    Strings results{texts_.front()};
    for (size_t i = 0; i < placeholders_.size(); ++i) {
        const Strings values = values_of(placeholders_[i]);
        Strings longer;
        for (const std::string& start : results) {
            for (const std::string& value : values) {
                longer.push_back(start + value + texts_[i + 1]);
            }
        }
        results = std::move(longer);
    }
    return results;
}

bool Template::has_wildcards() const {
    return std::ranges::any_of(texts_, Glob::has_wildcards);
}

} // namespace assetninja::command
