#include "builders/shader/variants.hpp"

#include "builders/shader/tokens.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace assetninja::shader {
namespace {

constexpr size_t max_combinations = 65536;

/// An axis has its choices by label. A choice is the value of the define that the axis is named for, or else settings.
using Axis = std::map<std::string, Value>;
using Matrix = std::map<std::string, Axis>;

/// It rules out the combinations that have one of these labels on each of these axes.
using Exclusion = std::map<std::string, std::set<std::string>>;

void check_name(const std::string& name, const Value& where, const std::string& role, const std::string& cure = "") {
    if (name.empty() || !std::ranges::all_of(name, [](char c) { return is_name_character(c) || c == '-'; })) {
        where.fail("'" + name + "' cannot be the name of " + role +
                   note("it goes into file names: use letters, digits, '_' and '-'") + cure);
    }
}

std::string label_of(const Value& value) {
    if (value.is_null() || value.is_boolean()) {
        return !value.is_null() && value.boolean() ? "1" : "0";
    }
    return value.is_number() ? to_text(value.json()) : value.string();
}

Axis read_axis(const std::string& name, const Value& choices) {
    check_name(name, choices, "an axis");
    Axis axis;
    const auto add = [&](const std::string& label, const Value& choice) {
        check_name(label, choice, "a choice", note(R"(to name such a value, write {"half": 0.5} and not [0.5])"));
        if (!axis.emplace(label, choice).second) {
            choice.fail("the axis '" + name + "' has the choice '" + label + "' twice");
        }
    };
    if (choices.is_object()) {
        std::ranges::for_each(choices.members(), [&](const auto& choice) { add(choice.first, choice.second); });
    } else {
        std::ranges::for_each(choices.items(), [&](const Value& choice) { add(label_of(choice), choice); });
    }
    if (axis.empty()) {
        choices.fail("the axis '" + name + "' has no choice");
    }
    return axis;
}

Matrix read_matrix(const Value& axes) {
    Matrix matrix;
    size_t combinations = 1;
    for (const auto& [name, choices] : axes.members()) {
        combinations *= (matrix[name] = read_axis(name, choices)).size();
        if (combinations > max_combinations) {
            axes.fail("'matrix' has more than " + std::to_string(max_combinations) + " combinations");
        }
    }
    return matrix;
}

template <typename T>
std::vector<std::string> keys_of(const std::map<std::string, T>& map) {
    std::vector<std::string> keys(map.size());
    std::ranges::transform(map, keys.begin(), [](const auto& entry) { return entry.first; });
    return keys;
}

std::string unknown_choice(const std::string& label, const std::string& name, const Axis& axis) {
    return "'exclude' names the choice '" + label + "', which the axis '" + name + "' does not have" +
           spelling_note(label, keys_of(axis));
}

Exclusion read_exclusion(const Value& entry, const Matrix& matrix) {
    Exclusion exclusion;
    for (const auto& [name, choices] : entry.members()) {
        if (!matrix.contains(name)) {
            choices.fail("'exclude' names the axis '" + name + "', which 'matrix' does not have" +
                         spelling_note(name, keys_of(matrix)));
        }
        std::set<std::string>& labels = exclusion[name];
        for (const Value& choice : choices.is_list() ? choices.items() : std::vector{choices}) {
            const std::string& label = *labels.insert(label_of(choice)).first;
            if (!matrix.at(name).contains(label)) {
                choice.fail(unknown_choice(label, name, matrix.at(name)));
            }
        }
    }
    if (exclusion.empty()) {
        entry.fail("an entry of 'exclude' must name an axis");
    }
    return exclusion;
}

bool is_excluded(const Variant& variant, const std::vector<Exclusion>& exclusions) {
    const auto has_one_of = [&](const auto& labels) {
        return labels.second.contains(variant.choices.at(labels.first));
    };
    return !variant.choices.empty() &&
           std::ranges::any_of(exclusions, [&](const Exclusion& any) { return std::ranges::all_of(any, has_one_of); });
}

std::string longer_name(const std::string& start, const std::string& axis, const std::string& label) {
    return start + (start.empty() ? "" : "-") + axis + "_" + label;
}

/// Returns every way to take one choice from each axis. A name is made as in "FOG_1-LIGHTS_4".
Variants combine(const Matrix& matrix, const Options& plain) {
    Variants variants{{"", {plain}}};
    for (const auto& [name, axis] : matrix) {
        Variants longer;
        for (const auto& [start, shorter] : variants) {
            for (const auto& [label, choice] : axis) {
                const auto [added, is_new] = longer.emplace(longer_name(start, name, label), shorter);
                if (!is_new) {
                    choice.fail("two combinations of 'matrix' have the name '" + added->first + "'");
                }
                added->second.choices[name] = label;
                if (choice.is_object()) {
                    apply_settings(choice, added->second.options);
                } else {
                    apply_define(name, choice, added->second.options.defines);
                }
            }
        }
        variants = std::move(longer);
    }
    variants.erase("");
    return variants;
}

/// Returns the combination that has the most choices in common with a name, in whatever order that has them.
std::string nearest_combination(const std::string& name, const Variants& variants) {
    const std::string parts = "-" + name + "-";
    const auto likeness = [&](const auto& variant) {
        const auto is_named = [&](const auto& choice) {
            return parts.find("-" + longer_name("", choice.first, choice.second) + "-") != std::string::npos;
        };
        return std::pair(!variant.second.choices.empty(), std::ranges::count_if(variant.second.choices, is_named));
    };
    return std::ranges::max_element(variants, {}, likeness)->first;
}

/// A variant that is named like a combination but is none would ship without the defines that its name promises.
void check_new_variant(const std::string& name, const Value& own, const Matrix& matrix, const Variants& variants) {
    const std::string parts = "-" + name;
    const auto defines = own.find("defines");
    const auto promised = std::ranges::find_if(matrix, [&](const auto& axis) {
        return parts.find("-" + axis.first + "_") != std::string::npos && !(defines && defines->find(axis.first));
    });
    if (promised != matrix.end()) {
        own.fail("the variant '" + name + "' names the axis '" + promised->first +
                 "', but is no combination of 'matrix'" +
                 note("the nearest combination is '" + nearest_combination(name, variants) + "'") +
                 note("for one more variant, choose another name or give it the define '" + promised->first + "'"));
    }
}

std::string placeholder(const std::string& word, const std::string& source, const std::string& name,
                        const Variant& variant) {
    const std::filesystem::path path = sdk::to_path(source);
    std::map<std::string, std::string> values{{"DIR", path.has_parent_path() ? sdk::to_utf8(path.parent_path()) : "."},
                                              {"NAME", sdk::to_utf8(path.filename())},
                                              {"STEM", sdk::to_utf8(path.stem())},
                                              {"EXT", sdk::to_utf8(path.extension())},
                                              {"VARIANT", name.empty() ? plain_key : name}};
    for (const auto& [axis, label] : variant.choices) {
        values["AXIS:" + axis] = label;
    }
    if (!values.contains(word)) {
        throw Error("settings: 'output' has <" + word + ">, which means nothing for the variant '" + values["VARIANT"] +
                    "'" + spelling_note(word, keys_of(values)));
    }
    return values[word];
}

} // namespace

Variants read_variants(const Value& settings, Options defaults) {
    apply_settings(settings, defaults, {"exclude", "included", "matrix", "plain", "variants"});
    const auto axes = settings.find("matrix");
    const Matrix matrix = axes ? read_matrix(*axes) : Matrix();
    std::vector<Exclusion> exclusions;
    if (const auto entries = settings.find("exclude")) {
        for (const Value& entry : entries->items()) {
            exclusions.push_back(read_exclusion(entry, matrix));
        }
    }
    Variants variants = combine(matrix, defaults);
    if (const auto named = settings.find("variants")) {
        for (const auto& [name, own] : named->members()) {
            check_name(name, own, "a variant");
            if (name == plain_key) {
                own.fail("'" + name + "' stands for the plain shader: give this variant another name");
            }
            const auto [variant, is_new] = variants.try_emplace(name, Variant{defaults});
            apply_settings(own, variant->second.options);
            if (is_new) {
                check_new_variant(name, own, matrix, variants);
            }
        }
    }
    std::erase_if(variants, [&](const auto& variant) { return is_excluded(variant.second, exclusions); });
    if (const auto plain = settings.find("plain"); plain ? plain->boolean() : matrix.empty()) {
        variants[""] = {std::move(defaults)};
    }
    return variants;
}

std::string fill_output(const std::string& source, const std::string& name, const Variant& variant) {
    std::string path;
    std::string_view rest = variant.options.output;
    for (size_t open = rest.find('<'); open != std::string_view::npos; open = rest.find('<')) {
        const size_t close = std::min(rest.find('>', open), rest.size());
        path.append(rest.substr(0, open));
        path += placeholder(std::string(rest.substr(open + 1, close - open - 1)), source, name, variant);
        rest.remove_prefix(std::min(close + 1, rest.size()));
    }
    return path.append(rest);
}

} // namespace assetninja::shader
