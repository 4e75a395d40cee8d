#include "builders/texture/decode/decode.hpp"

#include "builders/common/sources.hpp"

#include <assetninja/lfs.hpp>

#include <istream>

namespace assetninja::texture {
namespace {

std::string read_start(std::istream& file, uint64_t size) {
    std::string bytes(size, '\0');
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size)) || !file.seekg(0)) {
        throw Error("cannot read the file");
    }
    return bytes;
}

} // namespace

void check_size(int64_t width, int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > largest_side) {
        throw Error("the image is " + std::to_string(width) + "x" + std::to_string(height) +
                    ", but each side must be from 1 to " + std::to_string(largest_side));
    }
}

Decoded decode(std::istream& file, uint64_t size, Workers& workers) {
    using namespace std::string_view_literals;
    const std::string start = read_start(file, std::min<uint64_t>(size, 4));
    if (start == "\x89PNG") {
        return decode_png(file, size);
    }
    if (start == "v/1\x01") {
        return decode_exr(file, size, workers);
    }
    const std::string bytes = read_start(file, size);
    art::expect_content(bytes, "");
    refuse_lfs_pointer(bytes, "");
    if (bytes.starts_with("\xFF\xD8\xFF")) {
        return decode_jpeg(bytes);
    }
    if (bytes.starts_with("RIFF") && art::slice(bytes, 8, 4) == "WEBP") {
        return decode_webp(bytes);
    }
    for (const std::string_view signature : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
        if (bytes.starts_with(signature)) {
            return decode_tiff(bytes);
        }
    }
    // TGA has no signature, but no other format has such a second byte.
    if (bytes.size() > 1 && (bytes[1] == 0 || bytes[1] == 1)) {
        return {decode_tga(bytes)};
    }
    return {bytes.starts_with("BM") ? decode_bmp(bytes) : decode_with_stb(bytes)};
}

} // namespace assetninja::texture
