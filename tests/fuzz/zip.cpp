// A pack, of which the loader reads every product.
#include "runtime/loader/mount_snapshot.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    const auto pack = loading::open_pack(loading::borrow(std::as_bytes(std::span(bytes))), "pack");
    if (!pack) {
        throw Error(pack.error().message);
    }
    for (std::uint32_t place = 0; place < pack->catalog.size(); ++place) {
        const auto product = pack->catalog.at(place);
        if (!product) {
            throw Error(product.error().message);
        }
        const auto read = pack->read(*product);
        if (!read) {
            throw Error(read.error().message);
        }
        require(read->size() == product->size, "a product has the size that the catalog gives");
    }
}

} // namespace assetninja
