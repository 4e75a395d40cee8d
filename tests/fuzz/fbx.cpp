// An FBX file in either form.
#include "tests/fuzz/model.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    build_model("a.fbx", bytes);
}

} // namespace assetninja
