#include "builders/command/depfile.hpp"

#include <assetninja/diagnostic.hpp>

#include <algorithm>
#include <span>

namespace assetninja::command {
namespace {

using Words = std::vector<std::string>;

/// A backslash before anything else is part of a Windows path.
bool starts_with_escape(std::string_view text) {
    return text.starts_with("\\ ") || text.starts_with("\\#") || text.starts_with("\\:") || text.starts_with("$$");
}

/// The colon in "C:/a" is not one.
bool starts_with_separator(std::string_view text) {
    return text == ":" || text.starts_with(": ") || text.starts_with(":\t") || text.starts_with(":\n") ||
           text.starts_with(":\\\n");
}

/// Removes a line with its continuations, and returns the words after its colon. Nothing if it is not a rule.
std::optional<Words> take_prerequisites(std::string_view& text) {
    Words words(1);
    bool is_rule = false;
    const bool is_comment = text.starts_with('#');
    while (!text.empty() && !text.starts_with('\n')) {
        size_t length = 1;
        if (starts_with_escape(text)) {
            words.back() += text[length++];
        } else if (!is_rule && starts_with_separator(text)) {
            is_rule = true;
            words.assign(1, "");
        } else if (text.starts_with("\\\n") || text.starts_with(' ') || text.starts_with('\t')) {
            length = text.starts_with('\\') ? 2 : 1;
            words.emplace_back();
        } else {
            words.back() += text.front();
        }
        text.remove_prefix(length);
    }
    text.remove_prefix(std::min<size_t>(text.size(), 1));
    if (is_comment || std::ranges::all_of(words, &std::string::empty)) {
        return Words();
    }
    return is_rule ? std::optional(std::move(words)) : std::nullopt;
}

/// Removes the fewest words that together are a file, or else one.
std::string take_file(std::span<const std::string>& words, const std::function<bool(const std::string&)>& is_file) {
    constexpr size_t most_spaces = 32;
    std::string joined;
    for (size_t count = 1; count <= std::min(words.size(), most_spaces); ++count) {
        joined.append(count == 1 ? "" : " ").append(words[count - 1]);
        if (is_file(joined)) {
            words = words.subspan(count);
            return joined;
        }
    }
    joined = words.front();
    words = words.subspan(1);
    return joined;
}

} // namespace

std::vector<std::string> read_depfile(std::string_view text, const std::function<bool(const std::string&)>& is_file) {
    std::vector<std::string> files;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        const auto prerequisites = take_prerequisites(text);
        if (!prerequisites) {
            throw Error("the depfile has a line that is not '<target>: <file>...'" + note(line));
        }
        for (std::span<const std::string> words = *prerequisites; !words.empty();) {
            if (words.front().empty()) {
                words = words.subspan(1);
            } else {
                files.push_back(take_file(words, is_file));
            }
        }
    }
    return files;
}

} // namespace assetninja::command
