// The reader that leaves debug information out of a builder's identity.
#include "generator/project/program_code.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    if (hash_code(bytes) == hash_bytes(bytes)) {
        throw Error("not a plain ELF file");
    }
}

} // namespace assetninja
