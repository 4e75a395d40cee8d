// What the placeholders stand for in one request.
#pragma once

#include "builders/command/placeholders.hpp"

#include <assetninja/builder.hpp>

namespace assetninja::command {

/// For OUTPUTS and INPUTS. None of these values is an absolute path, since a declared job is part of its key.
Strings declared_values(const Placeholder& placeholder, const sdk::Request& request);

/// For COMMAND. A folder or a list that the placeholder names is there afterwards.
Strings command_values(const Placeholder& placeholder, const sdk::ProcessJob& request);

/// What <DEPFILE> stands for.
std::filesystem::path depfile_of(const sdk::ProcessJob& request);

} // namespace assetninja::command
