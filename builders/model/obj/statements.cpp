#include "builders/model/obj/statements.hpp"

#include "builders/common/sources.hpp"
#include "builders/common/unicode.hpp"
#include "builders/model/import/numbers.hpp"

#include <array>
#include <cmath>

namespace assetninja::model {
namespace {

std::string_view trim(std::string_view text) {
    skip_blanks(text);
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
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
        const auto is_gap = [&](size_t place) { return place == line.size() || is_blank(line[place]); };
        while (mark != std::string_view::npos && !(is_gap(mark - 1) && is_gap(mark + 1))) {
            mark = line.find('#', mark + 1);
        }
    }
    return trim(line.substr(0, mark));
}

/// Returns null if `word` is none of the keys, in any letter case.
const std::string* find_key(std::string_view word, const std::vector<std::string>& keys) {
    auto found = std::ranges::find_if(keys, [&](const std::string& key) {
        return key.size() == word.size() && key.back() == word.back() && (key.size() == 1 || key == word);
    });
    if (found == keys.end()) {
        found = std::ranges::find(keys, art::lower_case(std::string(word)), art::lower_case);
    }
    return found == keys.end() ? nullptr : &*found;
}

} // namespace

Statements::Statements(sdk::Request& request, std::string path, const std::vector<std::string>& keys,
                       std::set<std::string>& losses)
    : path_(std::move(path)), keys_(keys), losses_(losses),
      text_(stock::read_text(request, path_, stock::max_art_size)), rest_(text_) {
    art::expect_content(text_, path_);
}

bool Statements::next() {
    while (!rest_.empty()) {
        values = take_statement();
        key = take_word(values);
        if (key.empty()) {
            continue;
        }
        if (key.starts_with('#')) {
            return true;
        }
        if (const std::string* known = find_key(key, keys_)) {
            key = *known;
            return true;
        }
        if (key.starts_with("map_")) {
            return true;
        }
        report_unknown_key();
    }
    return false;
}

std::string Statements::name(std::string_view text) const {
    if (!art::is_utf8(text)) {
        throw Error("this is not text in UTF-8" + note("save the file as UTF-8, or use only ASCII letters in names"),
                    path_, line_);
    }
    return std::string(text);
}

void Statements::fail(const std::string& message) const {
    throw Error(is_unfinished() ? "the file is cut short inside its last statement" + note(message) : message, path_,
                line_);
}

std::string_view Statements::take_statement() {
    line_ = lines_read_ + 1;
    joined_.clear();
    while (true) {
        std::string_view line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        lines_read_ += lines_read_ < INT32_MAX - 1 ? 1 : 0;
        line = without_comment(trim(line));
        if (!line.ends_with('\\') || line.starts_with('#')) {
            return joined_.empty() ? line : trim(joined_.append(line));
        }
        if (rest_.empty()) {
            fail("the last line ends in '\\', but no line follows");
        }
        joined_.append(trim(line.substr(0, line.size() - 1))) += ' ';
    }
}

void Statements::report_unknown_key() {
    constexpr size_t most_named = 10;
    const std::string word(key.substr(0, 40));
    const auto starts_with_word = [&](const std::string& known) { return known.starts_with(word); };
    if (is_unfinished() && values.empty() && std::ranges::any_of(keys_, starts_with_word)) {
        fail("'" + word + "' is only the start of a key");
    }
    if (unknown_keys_.size() < most_named && unknown_keys_.insert(word).second) {
        const auto nearest = nearest_spelling(word, keys_);
        losses_.insert("the unknown statement '" + word + "' at " + place() +
                       (nearest ? note("did you mean '" + *nearest + "'?") : ""));
    }
}

std::string_view take_word(std::string_view& text) {
    const std::string_view word(text.begin(), std::ranges::find_if(text, is_blank));
    text.remove_prefix(word.size());
    skip_blanks(text);
    return word;
}

size_t take_numbers(std::string_view& text, std::span<float> numbers) {
    size_t count = 0;
    for (; count < numbers.size() && !text.empty(); ++count) {
        std::string_view rest = text;
        double number = 0;
        if (!take_number(rest, number) || !(rest.empty() || is_blank(rest.front())) ||
            !(std::abs(number) <= std::numeric_limits<float>::max())) {
            break;
        }
        numbers[count] = static_cast<float>(number);
        skip_blanks(text = rest);
    }
    return count;
}

} // namespace assetninja::model
