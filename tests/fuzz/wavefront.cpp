// Text that is read both as an OBJ and as an MTL file, as far as Assimp. A loss counts as a refusal.
#include "builders/model/wavefront.hpp"
#include "builders/model/mtl.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    using namespace model;
    sdk::Request request = make_request("a", bytes);
    std::set<std::string> obj_losses;
    prepare_obj(read_statements(request, "a", Wavefront::obj, obj_losses), obj_losses);
    std::set<std::string> mtl_losses;
    TextureMaps maps;
    prepare_mtl(read_statements(request, "a", Wavefront::mtl, mtl_losses), "a", maps);
    if (!obj_losses.empty() && !mtl_losses.empty()) {
        throw Error(*obj_losses.begin());
    }
}

} // namespace assetninja
