// What the system knows about this user, this program and a file's permissions.
#pragma once

#include <optional>
#include <string>

namespace assetninja {

/// Where this system keeps a user's caches. Nothing if the user has no home.
std::optional<std::string> user_cache_folder();

/// The path of this program.
std::string own_program();

/// Loads a module that lies beside this program, for good, and returns the address of one of its functions.
void* load_from_module(const std::string& file_name, const char* function);

/// Makes a file executable for all who may read it.
void make_executable(const std::string& file);

} // namespace assetninja
