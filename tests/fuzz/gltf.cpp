// A glTF or GLB file.
#include "tests/fuzz/model.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    build_model("a.gltf", bytes);
}

} // namespace assetninja
