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

/// The statements of the specifications and of well-known exporters, the commonest first, as Assimp spells them.
const std::vector<std::string>& keys_of(Wavefront kind) {
    static const std::vector<std::string> obj{
        "v",         "f",      "vt",  "vn",     "s",      "g",     "o",     "usemtl",   "mtllib",   "l",
        "p",         "vp",     "mg",  "usemap", "maplib", "lod",   "bevel", "c_interp", "d_interp", "shadow_obj",
        "trace_obj", "cstype", "deg", "bmat",   "step",   "curv",  "curv2", "surf",     "parm",     "trim",
        "hole",      "scrv",   "sp",  "end",    "con",    "ctech", "stech"};
    static const std::vector<std::string> mtl{
        "newmtl", "Kd",     "Ka",       "Ks",       "Ke",       "Km",        "Kr",          "Kt",     "Ns",
        "Ni",     "d",      "Tr",       "Tf",       "illum",    "sharpness", "Pr",          "Pm",     "Ps",
        "Pc",     "Pcr",    "aniso",    "anisor",   "bump",     "norm",      "disp",        "decal",  "refl",
        "map_Kd", "map_Ka", "map_Ks",   "map_Ke",   "map_Kn",   "map_Ns",    "map_d",       "map_Tr", "map_Pr",
        "map_Pm", "map_Ps", "map_bump", "map_norm", "map_disp", "map_refl",  "map_emissive"};
    return kind == Wavefront::obj ? obj : mtl;
}

/// Null if there is none, in any letter case.
const std::string* find_key(std::string_view word, const std::vector<std::string>& keys) {
    auto found = std::ranges::find(keys, word);
    if (found == keys.end()) {
        found = std::ranges::find(keys, art::lower_case(std::string(word)), art::lower_case);
    }
    return found == keys.end() ? nullptr : &*found;
}

} // namespace

std::string read_statements(sdk::Request& request, const std::string& path, Wavefront kind,
                            std::set<std::string>& losses) {
    constexpr size_t most_named = 10;
    const std::string text = stock::read_text(request, path, stock::max_art_size);
    art::expect_content(text, path);
    std::set<std::string> unknown;
    std::string statements;
    size_t number = 0;
    for (std::string_view rest = text; !rest.empty(); statements += '\n') {
        const size_t start = statements.size();
        const size_t first_line = number + 1;
        for (bool goes_on = true; goes_on; ++number) {
            const std::string_view line = without_comment(trim(take_line(rest)));
            goes_on = line.ends_with('\\') && !line.starts_with('#');
            statements.append(goes_on ? trim(line.substr(0, line.size() - 1)) : line).append(goes_on ? " " : "");
        }
        std::string_view statement = std::string_view(statements).substr(start);
        const std::string word(take_word(statement));
        if (const std::string* key = find_key(word, keys_of(kind))) {
            statements.replace(start, word.size(), *key);
        } else if (!word.empty() && !word.starts_with('#') && (kind == Wavefront::obj || !word.starts_with("map_"))) {
            statements.resize(start); // Assimp goes by the first letters
            if (unknown.size() < most_named && unknown.insert(word).second) {
                const auto nearest = nearest_spelling(word, keys_of(kind));
                losses.insert("the unknown statement '" + word.substr(0, 40) + "' at " + path + ":" +
                              std::to_string(first_line) + (nearest ? note("did you mean '" + *nearest + "'?") : ""));
            }
        }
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
