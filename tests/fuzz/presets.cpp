// The input is a CMakePresets.json. It is refused unless a preset has a build folder.
#include "cli/presets.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    write_scratch("CMakePresets.json", bytes);
    if (read_presets(sdk::to_utf8(scratch_folder())).empty()) {
        throw Error("no preset has a build folder");
    }
}

} // namespace assetninja
