// What the placeholders stand for in one request.
#pragma once

#include "builders/command/inputs.hpp"
#include "builders/command/recipe.hpp"

namespace assetninja::command {

/// This is for OUTPUTS, COLLECT and INPUTS. None of these values is an absolute path, since a declared job is part of
/// its key.
Strings declared_values(const Placeholder& placeholder, const sdk::Request& request);

/// Fills in a path that may have wildcards. If it has, the brackets of a folder's name do not become wildcards too.
Strings expand_glob(const Template& glob, const sdk::Request& request);

/// The values for COMMAND, WORKING_DIRECTORY, STDOUT and DEPFILE.
class JobValues {
public:
    JobValues(const Recipe& recipe, const sdk::ProcessJob& request) : recipe_(recipe), request_(request) {}

    /// A folder or a list that the placeholder names is there afterwards.
    Strings of(const Placeholder& placeholder);

    /// Returns the folder in which the outputs have their products' paths.
    std::string staging() const;

private:
    Strings of_inputs(const std::string& name);
    Strings of_outputs(const Placeholder& placeholder) const;
    std::string scratch(const char* name) const;

    const Recipe& recipe_;
    const sdk::ProcessJob& request_;
    std::optional<std::vector<InputFile>> inputs_;
};

} // namespace assetninja::command
