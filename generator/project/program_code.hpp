#pragma once

#include "core/hash.hpp"

namespace assetninja {

/// Returns the hash of a program or a library. If it is a 64-bit ELF file, what only a debugger reads is left out,
/// because that says where it was built. Of any other file it covers every byte.
Hash hash_code(std::string_view bytes);

} // namespace assetninja
