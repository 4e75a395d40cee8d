#include <assetninja/glob.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

namespace assetninja {
namespace {

constexpr size_t npos = std::string_view::npos;

/// Removes one character, and returns its UTF-8 bytes as a number. Those sort as code points do.
uint32_t take_character(std::string_view& text) {
    uint32_t character = 0;
    do {
        character = character << 8U | static_cast<unsigned char>(text.front());
        text.remove_prefix(1);
    } while (!text.empty() && (static_cast<unsigned char>(text.front()) & 0xC0U) == 0x80U);
    return character;
}

uint32_t take_escaped_character(std::string_view& pattern) {
    if (pattern.size() > 1 && pattern.front() == '\\') {
        pattern.remove_prefix(1);
    }
    return take_character(pattern);
}

std::string_view take_name(std::string_view& path) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    return name;
}

/// Removes a class such as `[!a-z]` and says whether it has `character`. A '[' that is never closed is no class.
std::optional<bool> take_class(std::string_view& pattern, uint32_t character) {
    std::string_view rest = pattern.substr(1);
    const bool negated = rest.starts_with('!') || rest.starts_with('^');
    rest.remove_prefix(negated ? 1 : 0);
    bool found = false;
    while (!rest.empty()) {
        const uint32_t first = take_escaped_character(rest);
        uint32_t last = first;
        if (rest.size() > 1 && rest[0] == '-' && rest[1] != ']') {
            rest.remove_prefix(1);
            last = take_escaped_character(rest);
        }
        found = found || (first <= character && character <= last);
        if (rest.starts_with(']')) {
            pattern = rest.substr(1);
            return found != negated;
        }
    }
    return std::nullopt;
}

/// Matches a sequence against a pattern in which some elements (stars) stand for any run. Only the latest star is
/// ever retried, so no pattern takes exponential time.
bool match_sequence(std::string_view pattern, std::string_view text, auto take_star, auto take_match, auto skip) {
    std::optional<std::pair<std::string_view, std::string_view>> after_star;
    while (!text.empty()) {
        if (take_star(pattern)) {
            after_star = {pattern, text};
        } else if (pattern.empty() || !take_match(pattern, text)) {
            if (!after_star) {
                return false;
            }
            skip(after_star->second);
            pattern = after_star->first;
            text = after_star->second;
        }
    }
    return pattern.find_first_not_of('*') == npos;
}

bool match_name(std::string_view name_pattern, std::string_view name) {
    const auto take_star = [](std::string_view& pattern) {
        return pattern.starts_with('*') && take_character(pattern);
    };
    const auto take_match = [](std::string_view& pattern, std::string_view& text) {
        const uint32_t character = take_character(text);
        if (const auto in_class = pattern.starts_with('[') ? take_class(pattern, character) : std::nullopt) {
            return *in_class;
        }
        const bool any = pattern.starts_with('?');
        return take_escaped_character(pattern) == character || any;
    };
    return match_sequence(name_pattern, name, take_star, take_match, take_character);
}

/// Calls `visit` with a hash below `count`, which is a power of two, for each three bytes in a row.
void hash_triples(std::string_view text, size_t count, auto visit) {
    uint32_t triple = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        triple = (triple << 8U | static_cast<unsigned char>(text[i])) & 0xFFFFFFU;
        if (i >= 2) {
            visit(static_cast<size_t>(triple * uint64_t{0x9E3779B97F4A7C15} >> 32U) & (count - 1));
        }
    }
}

} // namespace

Glob::Glob(std::string pattern) : pattern_(std::move(pattern)) {
    // "a/**" is everything inside a, and not a itself.
    if (pattern_ == "**" || pattern_.ends_with("/**")) {
        pattern_ += "/?*";
    } else if (pattern_ == "*" || pattern_.ends_with("/*")) {
        pattern_.insert(pattern_.size() - 1, "?");
    }
    plain_ending_ = pattern_.size() - (pattern_.find_last_of("*?]\\/") + 1);
}

std::string Glob::escape(std::string_view path) {
    std::string pattern;
    for (const char c : path) {
        pattern.append(std::string_view("*?[\\").find(c) == npos ? "" : "\\").push_back(c);
    }
    return pattern;
}

bool Glob::matches_whole(std::string_view path) const {
    const auto take_star = [](std::string_view& pattern) {
        return pattern.starts_with("**/") && !take_name(pattern).empty();
    };
    const auto take_match = [](std::string_view& pattern, std::string_view& text) {
        return match_name(take_name(pattern), take_name(text));
    };
    return path.ends_with(std::string_view(pattern_).substr(pattern_.size() - plain_ending_)) &&
           match_sequence(pattern_, path, take_star, take_match, take_name);
}

std::string_view Glob::folder() const {
    const std::string_view plain = std::string_view(pattern_).substr(0, pattern_.find_first_of("*?[\\"));
    return plain.substr(0, plain.rfind('/') + 1);
}

bool Glob::is_recursive() const {
    return pattern_.find('/', folder().size()) != npos;
}

std::vector<std::string_view> Glob::plain_parts() const {
    std::vector<std::string_view> parts{std::string_view(pattern_).substr(pattern_.size() - plain_ending_)};
    // A slash at either end may stand for nothing, as in "**/a".
    std::string_view rest = std::string_view(pattern_).substr(0, pattern_.find('['));
    rest.remove_suffix(rest.ends_with('/') ? 1 : 0);
    while (!rest.empty()) {
        const std::string_view part = rest.substr(0, rest.find_first_of("*?\\"));
        parts.push_back(part.substr(part.starts_with('/') ? 1 : 0));
        rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    }
    return parts;
}

Patterns::Patterns(const std::vector<std::string>& patterns, Extensions extensions) {
    for (std::string_view text : patterns) {
        const bool negated = text.starts_with('!');
        text.remove_prefix(negated ? 1 : 0);
        const bool folders_only = text.ends_with('/');
        text.remove_suffix(folders_only ? 1 : 0);
        const bool anchored = text.find('/') != npos;
        text.remove_prefix(text.starts_with("./") ? 2 : text.starts_with('/') ? 1 : 0);
        const bool files_only =
            extensions == Extensions::of_files && text.starts_with("*.") && !anchored && !folders_only;
        patterns_.push_back({Glob(std::string(text)), anchored, !folders_only, !files_only, negated});
    }
    build_index();
}

/// Files each pattern under the triple that the fewest others have. A short list is quicker to try one by one.
void Patterns::build_index() {
    constexpr size_t fewest_to_index = 12;
    constexpr size_t most_buckets = size_t{1} << 16U;
    if (patterns_.size() >= fewest_to_index) {
        index_.resize(std::min(std::bit_ceil(patterns_.size() * 32), most_buckets));
    }
    const auto visit_triples = [&](const Pattern& pattern, auto visit) {
        for (const std::string_view part :
             index_.empty() ? std::vector<std::string_view>() : pattern.glob.plain_parts()) {
            hash_triples(part, index_.size(), visit);
        }
    };
    std::vector<size_t> uses(index_.size());
    for (const Pattern& pattern : patterns_) {
        visit_triples(pattern, [&](size_t hash) { ++uses[hash]; });
    }
    for (size_t place = patterns_.size(); place-- > 0;) {
        size_t rarest = npos;
        visit_triples(patterns_[place],
                      [&](size_t hash) { rarest = rarest == npos || uses[hash] < uses[rarest] ? hash : rarest; });
        (rarest == npos ? unindexed_ : index_[rarest]).push_back(place);
    }
}

bool Patterns::Pattern::matches(std::string_view path, bool is_folder) const {
    if ((is_folder ? for_folders : for_files) && !path.empty() &&
        glob.matches(anchored ? path : path.substr(path.rfind('/') + 1))) {
        return true;
    }
    for (size_t start = 0, end = 0; for_folders && (end = path.find('/', start)) != npos; start = end + 1) {
        if (glob.matches(anchored ? path.substr(0, end) : path.substr(start, end - start))) {
            return true;
        }
    }
    return false;
}

/// Calls `visit` at least once with the place of each pattern that matches, and with few others.
void Patterns::visit_candidates(std::string_view path, auto visit) const {
    std::ranges::for_each(unindexed_, visit);
    if (!index_.empty()) {
        hash_triples(path, index_.size(), [&](size_t hash) { std::ranges::for_each(index_[hash], visit); });
    }
}

bool Patterns::matches(std::string_view path, bool is_folder) const {
    size_t deciding = 0; // one past the last pattern that has matched
    visit_candidates(path, [&](size_t place) {
        deciding = place >= deciding && patterns_[place].matches(path, is_folder) ? place + 1 : deciding;
    });
    return deciding > 0 && !patterns_[deciding - 1].negated;
}

std::vector<size_t> Patterns::find_all(std::string_view path) const {
    std::vector<size_t> places;
    visit_candidates(path, [&](size_t place) {
        if (patterns_[place].matches(path, false)) {
            places.push_back(place);
        }
    });
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places;
}

} // namespace assetninja
