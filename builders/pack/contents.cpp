#include "builders/pack/contents.hpp"

namespace assetninja::pack {

Contents read_contents(const std::filesystem::path& file) {
    auto contents = formats::decode<Contents>(sdk::read_file(file));
    if (!contents) {
        throw Error("'" + sdk::to_utf8(file.filename()) + "' was not written by this pack builder");
    }
    return std::move(*contents);
}

} // namespace assetninja::pack
