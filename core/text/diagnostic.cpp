#include <assetninja/diagnostic.hpp>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace assetninja {
namespace {

bool same_letter(char a, char b) {
    return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// Counts insertions, deletions, replacements and swaps of neighbours. Letter case is free.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> two_above(b.size() + 1);
    std::vector<size_t> above(b.size() + 1);
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t replaced = above[j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0 : 1);
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

Error::Error(const std::string& message, std::string source, int line)
    : std::runtime_error(message), source_(std::move(source)), line_(line) {}

std::string note(std::string_view text) {
    return std::string("\n  note: ").append(text);
}

std::optional<std::string> nearest_spelling(std::string_view word, std::span<const std::string> known) {
    std::optional<std::string> nearest;
    size_t too_far = std::clamp<size_t>(word.size() / 3, 1, 3) + 1;
    for (const std::string& name : known) {
        if (name.size() >= word.size() + too_far || word.size() >= name.size() + too_far) {
            continue;
        }
        if (const size_t distance = edit_distance(word, name); distance < too_far) {
            nearest = name;
            too_far = distance;
        }
    }
    return nearest;
}

std::string spelling_note(std::string_view word, std::span<const std::string> known) {
    if (const auto nearest = nearest_spelling(word, known)) {
        return note("did you mean '" + *nearest + "'?");
    }
    constexpr size_t most_listed = 12;
    std::string list;
    for (const std::string& name : known.first(std::min(known.size(), most_listed))) {
        list.append(list.empty() ? "'" : ", '").append(name).append("'");
    }
    return list.empty() ? "" : note("the choices are " + list + (known.size() > most_listed ? ", ..." : ""));
}

} // namespace assetninja
