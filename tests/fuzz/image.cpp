// Ready-made KTX2 and DDS files, and TGA files. Libraries decode the other formats.
#include "builders/art/sources.hpp"
#include "builders/texture/decode.hpp"
#include "builders/texture/ready_made.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    constexpr int most_texels = 1 << 16; // a header alone can ask for a gigabyte, which is allowed but slow
    if (bytes.starts_with("DDS")) {
        texture::check_dds(bytes);
    } else if (bytes.starts_with("\xABKTX")) {
        texture::check_ktx2(bytes);
    } else if (art::load<uint8_t>(bytes, 1) <= 1 &&
               int64_t{art::load<uint16_t>(bytes, 12)} * art::load<uint16_t>(bytes, 14) <= most_texels) {
        texture::decode(std::string(bytes));
    }
}

} // namespace assetninja
