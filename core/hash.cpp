#include "core/hash.hpp"

#include "core/file.hpp"

#include <fmt/format.h>

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>
#ifdef ASSETNINJA_XXHASH_DISPATCHES
#include <xxh_x86dispatch.h> // the same functions, with the processor's widest instructions
#endif

namespace assetninja {

std::string Hash::hex() const {
    return fmt::format("{:016x}{:016x}", high, low);
}

Hash hash_bytes(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

Hash hash_file(const std::string& file) {
    File opened(file, File::Mode::read);
    return hash_file(opened);
}

Hash hash_file(File& file) {
    XXH3_state_t state{};
    XXH3_128bits_reset(&state);
    file.read_chunks([&](std::string_view chunk) { XXH3_128bits_update(&state, chunk.data(), chunk.size()); });
    const XXH128_hash_t hash = XXH3_128bits_digest(&state);
    return {hash.high64, hash.low64};
}

} // namespace assetninja
