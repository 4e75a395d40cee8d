// An OBJ file and then its library a.mtl, with a line of "---" between them.
#include "tests/fuzz/model.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    std::vector<std::string> files = split(bytes, "\n---\n");
    files.resize(2, "# none");
    write_scratch("a.mtl", files[1]);
    build_model("a.obj", files[0]);
}

} // namespace assetninja
