// A stock product, as a game reads it. It is refused unless one of the readers accepts it.
#include "tests/fuzz/fuzz.hpp"
#include "tests/readers/inspect.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    if (inspect(bytes) == 0) {
        throw Error("no reader accepts it");
    }
}

} // namespace assetninja
