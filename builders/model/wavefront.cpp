#include "builders/model/wavefront.hpp"

#include "builders/art/sources.hpp"

#include <array>
#include <charconv>

namespace assetninja::model {
namespace {

constexpr std::string_view blanks = " \t\r";

std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// In a name, only a '#' between blanks starts a comment: 3ds Max calls its materials "Material #25".
std::string_view without_comment(std::string_view line) {
    size_t mark = line.find('#');
    if (mark == std::string_view::npos || mark == 0) {
        return line;
    }
    std::string_view rest = line;
    const std::string_view key = take_word(rest);
    constexpr std::array<std::string_view, 7> geometry{"v", "vt", "vn", "f", "l", "p", "s"};
    if (std::ranges::find(geometry, key) == geometry.end()) {
        const auto is_gap = [&](size_t place) {
            return place == line.size() || blanks.find(line[place]) != std::string_view::npos;
        };
        while (mark != std::string_view::npos && !(is_gap(mark - 1) && is_gap(mark + 1))) {
            mark = line.find('#', mark + 1);
        }
    }
    return trim(line.substr(0, mark));
}

} // namespace

std::string read_statements(sdk::Request& request, const std::string& path) {
    const std::string text = request.read_text(path);
    art::expect_content(text, path);
    std::string statements;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = without_comment(trim(take_line(rest)));
        const bool goes_on = line.ends_with('\\') && !line.starts_with('#');
        statements.append(goes_on ? trim(line.substr(0, line.size() - 1)) : line) += goes_on ? ' ' : '\n';
    }
    return statements;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::string_view take_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    text = trim(text.substr(word.size()));
    return word;
}

std::vector<float> take_numbers(std::string_view& text, size_t most) {
    std::vector<float> numbers;
    while (numbers.size() < most) {
        std::string_view rest = text;
        std::string_view word = take_word(rest);
        word.remove_prefix(word.starts_with('+') ? 1 : 0);
        double number = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        if (error != std::errc() || end != word.data() + word.size()) {
            break;
        }
        numbers.push_back(static_cast<float>(number));
        text = rest;
    }
    return numbers;
}

} // namespace assetninja::model
