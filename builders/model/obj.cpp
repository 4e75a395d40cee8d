#include "builders/art/sources.hpp"
#include "builders/model/wavefront.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace assetninja::model {
namespace {

constexpr size_t with_color = 6; // numbers in a `v` statement

/// The value of full brightness in the vertices' colours, or nothing if none has one. Scanners write bytes.
std::optional<float> find_white(std::string_view statements) {
    std::optional<float> most;
    bool are_whole = true;
    while (!statements.empty()) {
        std::string_view line = take_line(statements);
        const std::vector<float> numbers = take_word(line) == "v" ? take_numbers(line) : std::vector<float>();
        for (size_t i = 3; numbers.size() >= with_color && i < with_color; ++i) {
            most = std::max(most.value_or(0), numbers[i]);
            are_whole &= numbers[i] == std::floor(numbers[i]);
        }
    }
    return most ? std::optional(are_whole && *most > 1 ? 255.0F : 1.0F) : std::nullopt;
}

/// Assimp keeps colours in a list of their own, which is out of step unless each vertex has one.
std::string color_vertex(std::string_view values, float white, std::set<std::string>& losses) {
    std::string_view rest = values;
    std::vector<float> numbers = take_numbers(rest);
    if (numbers.size() < 3 || !rest.empty()) {
        return "v " + std::string(values) + " 1 1 1";
    }
    std::string line = "v";
    const auto add = [&](float number) {
        std::array<char, 32> text{};
        line.append(" ").append(text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr);
    };
    for (size_t i = 0; i < 3; ++i) {
        if (numbers.size() == 4) {
            add(numbers[i] / numbers[3]);
        } else {
            line.append(" ").append(take_word(values));
        }
    }
    for (size_t i = 3; i < with_color; ++i) {
        const float value = numbers.size() < with_color ? 1 : numbers[i] / white;
        if (value < 0 || value > 1) {
            losses.insert("the part of the vertex colours that is not from 0 to 1");
        }
        add(std::clamp(value, 0.0F, 1.0F));
    }
    if (numbers.size() > with_color && numbers[with_color] != white) {
        losses.insert("the alpha of the vertex colours");
    }
    return line;
}

/// Blanks part the names, but exporters leave them in a name too. So a name ends at ".mtl".
std::string split_libraries(std::string_view names) {
    std::string lines;
    while (!names.empty()) {
        const char* start = names.data();
        std::string_view word;
        while (!names.empty() && !art::lower_case(std::string(word)).ends_with(".mtl")) {
            word = take_word(names);
        }
        lines.append("mtllib ").append(start, word.data() + word.size()) += '\n';
    }
    return lines;
}

} // namespace

std::string prepare_obj(std::string_view statements, std::set<std::string>& losses) {
    const std::optional<float> white = find_white(statements);
    std::string text;
    while (!statements.empty()) {
        const std::string_view line = take_line(statements);
        std::string_view values = line;
        const std::string_view key = take_word(values);
        if (key == "v" && white) {
            text += color_vertex(values, *white, losses);
        } else if (key == "mtllib") {
            text += split_libraries(values);
        } else if (key == "#MRGB") {
            losses.insert("the vertex colours in ZBrush's #MRGB lines" + note("an FBX source would keep them"));
        } else if (key == "curv" || key == "surf") {
            losses.insert("the free-form curves and surfaces" + note("export them as polygons"));
        } else if (!key.starts_with('#')) {
            text += line;
        }
        text += '\n';
    }
    return text;
}

} // namespace assetninja::model
