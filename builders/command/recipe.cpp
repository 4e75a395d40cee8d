#include "builders/command/recipe.hpp"

#include <algorithm>
#include <charconv>

namespace assetninja::command {
namespace {

bool is_among(const std::string& name, const Strings& names) {
    return std::ranges::find(names, name) != names.end();
}

/// AssetPlaceholders.cmake finds the same faults sooner, but it cannot see what a generator expression gives.
void check(const Placeholder& placeholder, const Recipe& recipe, bool in_command) {
    const Strings of_source{"DIR", "EXT", "NAME", "SOURCE", "SOURCE_DIR", "SOURCE_PATH", "STEM"};
    const Strings of_job{"DEPFILE", "INPUTS",     "INPUT_DIR", "INPUT_LIST", "INPUT_PATHS", "INPUT_PATH_LIST", "OUTPUT",
                         "OUTPUTS", "OUTPUT_DIR", "SOURCE",    "SOURCE_DIR", "SOURCE_DIRS", "TEMP_DIR"};
    Strings known{"PLATFORM", "SETTING"};
    known.insert(known.end(), of_source.begin(), of_source.end());
    known.insert(known.end(), of_job.begin(), of_job.end());

    const std::string& name = placeholder.name;
    const std::string& argument = placeholder.argument;
    const std::string subject = "<" + name + (argument.empty() ? "" : ":") + argument + ">";
    if (!is_among(name, known)) {
        const auto nearest = nearest_spelling(name, known);
        throw Error("unknown placeholder " + subject +
                    note(nearest ? "did you mean <" + *nearest + ">?" : "for a plain '<', write <LT>"));
    }
    if (is_among(name, of_source) && recipe.patterns.empty()) {
        throw Error(subject + " has no value, since a command without PATTERNS has no source");
    }
    if (is_among(name, of_job) && !in_command) {
        throw Error(subject + " is known only when the job runs, and can only stand in COMMAND");
    }
    if (name.starts_with("INPUT") && recipe.inputs.empty()) {
        throw Error(subject + " has no value, since the command has no INPUTS");
    }
    if (name == "OUTPUT" && recipe.outputs.empty()) {
        throw Error(subject + " has no value, since the command has no OUTPUTS");
    }
    if (name == "SETTING" && argument.empty()) {
        throw Error(subject + " needs a name, as in <SETTING:size> or <SETTING:size=64>");
    }
    Strings positions;
    while (name == "OUTPUT" && positions.size() < recipe.outputs.size()) {
        positions.push_back(std::to_string(positions.size()));
    }
    if (name != "SETTING" && !argument.empty() && !is_among(argument, positions)) {
        throw Error("there is no " + subject + (name == "OUTPUT" ? note("outputs count from 0") : ""));
    }
}

std::vector<Placeholder> placeholders_in_paths(const Recipe& recipe) {
    std::vector<Placeholder> found;
    for (const Template& output : recipe.outputs) {
        std::ranges::copy(output.placeholders(), std::back_inserter(found));
    }
    for (const Template& glob : recipe.collected) {
        std::ranges::copy(glob.placeholders(), std::back_inserter(found));
    }
    for (const Recipe::Input& input : recipe.inputs) {
        std::ranges::copy(input.source.placeholders(), std::back_inserter(found));
    }
    return found;
}

sdk::SubId read_sub_id(std::string_view text) {
    sdk::SubId sub_id = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), sub_id);
    if (error != std::errc() || end != text.data() + text.size()) {
        throw Error("'" + std::string(text) + "' in SUB_IDS is not a 32-bit number");
    }
    return sub_id;
}

void read_option(const std::string& option, Recipe& recipe) {
    const std::string keyword = option.substr(0, option.find(':'));
    const std::string value = option.substr(std::min(keyword.size() + 1, option.size()));
    if (value.empty()) {
        return; // a generator expression that came to nothing
    }
    if (keyword == "NAME") {
        recipe.name = value;
    } else if (keyword == "PATTERNS") {
        recipe.patterns.push_back(value);
    } else if (keyword == "OUTPUTS") {
        recipe.outputs.emplace_back(value);
    } else if (keyword == "COLLECT") {
        recipe.collected.emplace_back(Template(value).has_wildcards() ? value : value + "/**");
    } else if (keyword == "WORKING_DIRECTORY") {
        recipe.working_folder.emplace(value);
    } else if (keyword == "STDOUT") {
        recipe.standard_output.emplace(value);
    } else if (keyword == "LABELS") {
        recipe.labels.push_back(value);
    } else if (keyword == "TYPES") {
        recipe.types.push_back(value);
    } else if (keyword == "INTERMEDIATE") {
        recipe.intermediate = value == "TRUE";
    } else if (keyword == "DEPFILE") {
        recipe.depfile.emplace(value);
    } else if (keyword == "INPUTS") {
        recipe.inputs.push_back({Template(value)});
    } else if (keyword == "SUB_IDS" && !recipe.inputs.empty()) {
        recipe.inputs.back().choice.sub_ids.push_back(read_sub_id(value));
    } else if (keyword == "WITH_LABEL" && !recipe.inputs.empty()) {
        recipe.inputs.back().choice.label = value;
    } else if (keyword == "WITH_TYPE" && !recipe.inputs.empty()) {
        recipe.inputs.back().choice.product_type = value;
    } else {
        throw Error("unexpected argument '" + option + "'");
    }
}

} // namespace

std::vector<Placeholder> Recipe::placeholders() const {
    std::vector<Placeholder> found = placeholders_in_paths(*this);
    for (const Template& argument : arguments) {
        std::ranges::copy(argument.placeholders(), std::back_inserter(found));
    }
    for (const auto* path : {&depfile, &working_folder, &standard_output}) {
        if (*path) {
            std::ranges::copy((*path)->placeholders(), std::back_inserter(found));
        }
    }
    return found;
}

bool Recipe::uses(std::string_view placeholder) const {
    return std::ranges::count(placeholders(), placeholder, &Placeholder::name) > 0;
}

Recipe read_recipe(const Strings& command_line) {
    Recipe recipe;
    const auto dashes = std::ranges::find(command_line, "--");
    std::for_each(command_line.begin(), dashes, [&](const std::string& option) { read_option(option, recipe); });
    if (command_line.end() - dashes < 2 || (recipe.outputs.empty() && recipe.collected.empty())) {
        throw Error("a command needs a program and an output");
    }
    recipe.program = dashes[1];
    recipe.arguments = std::vector<Template>(dashes + 2, command_line.end());

    if (!recipe.labels.empty() && recipe.labels.size() != recipe.outputs.size()) {
        throw Error("LABELS needs one label for each of the OUTPUTS");
    }
    if (recipe.types.size() > 1 && recipe.types.size() != recipe.outputs.size() + (recipe.collected.empty() ? 0 : 1)) {
        throw Error("TYPES needs one type for all of the OUTPUTS, or one for each and a last for COLLECT");
    }
    for (const Placeholder& placeholder : placeholders_in_paths(recipe)) {
        check(placeholder, recipe, false);
    }
    for (const Placeholder& placeholder : recipe.placeholders()) {
        check(placeholder, recipe, true);
    }
    return recipe;
}

} // namespace assetninja::command
