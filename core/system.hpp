// What the system knows about this user, this program and a file's permissions.
#pragma once

#include <optional>
#include <string>

namespace assetninja {

/// Returns the folder where this system keeps a user's caches. Returns nothing if the user has no home.
std::optional<std::string> user_cache_folder();

/// Returns the path of this program.
std::string own_program();

/// Loads a module that lies beside this program, and returns the address of one of its functions. The module is never
/// unloaded.
void* load_from_module(const std::string& file_name, const char* function);

/// Makes a file executable for all who may read it.
void make_executable(const std::string& file);

} // namespace assetninja
