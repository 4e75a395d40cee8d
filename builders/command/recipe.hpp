#pragma once

#include "builders/command/placeholders.hpp"

#include <assetninja/builder.hpp>

namespace assetninja::command {

/// One call of add_asset_command.
struct Recipe {
    struct Input {
        Template source;
        sdk::JobDependency choice;
    };

    std::string name;
    Strings patterns;
    std::vector<Template> outputs;
    std::vector<Template> collected; ///< These are globs of product paths.
    Strings labels;                  ///< None, or one for each output.
    Strings types; ///< There is none, one for all, or one for each output and a last for what is collected.
    bool intermediate = false;
    std::vector<Input> inputs;
    std::optional<Template> depfile; ///< Where the program writes one, unless that is <DEPFILE>.
    std::optional<Template> working_folder;
    std::optional<Template> standard_output;
    std::string program;
    std::vector<Template> arguments;

    /// Those of the outputs, the inputs and the arguments.
    std::vector<Placeholder> placeholders() const;
    bool uses(std::string_view placeholder) const;
};

/// Reads what AssetCommand.cmake writes: options as "<KEYWORD>:<value>", then "--", the program and its arguments.
/// Throws for a placeholder that is unknown, or has no value where it stands.
Recipe read_recipe(const Strings& command_line);

} // namespace assetninja::command
