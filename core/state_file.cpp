#include "core/state_file.hpp"

#include "core/file.hpp"
#include "core/hash.hpp"

namespace assetninja {
namespace {

std::string trailer_of(std::string_view bytes, int version) {
    return Encoder().add(hash_bytes(bytes), version).bytes();
}

} // namespace

void write_state_file(const std::string& file, int version, std::string_view bytes) {
    remove_file(file); // ext4 flushes a file that is truncated and written again
    File out(file, File::Mode::replace);
    out.write(bytes);
    out.write(trailer_of(bytes, version));
}

std::optional<std::string> read_state_file(const std::string& file, int version) {
    static const size_t trailer_size = trailer_of("", 0).size();
    std::string bytes = stat_file(file).is_file() ? read_file(file) : "";
    const size_t size = bytes.size() - std::min(bytes.size(), trailer_size);
    if (bytes.substr(size) != trailer_of({bytes.data(), size}, version)) {
        return std::nullopt;
    }
    bytes.resize(size);
    return bytes;
}

} // namespace assetninja
