#include "builders/art/sources.hpp"
#include "builders/texture/decode.hpp"

#include <turbojpeg.h>

#include <memory>

namespace assetninja::texture {
namespace {

/// Where the next marker starts that opens a segment or ends the image. Restart markers belong to their scan.
size_t find_marker(std::string_view bytes) {
    for (size_t at = bytes.find('\xFF'); at != std::string_view::npos; at = bytes.find('\xFF', at + 1)) {
        const auto code = art::load<uint8_t>(bytes, at + 1);
        if (code >= 0xC0 && code != 0xFF && (code < 0xD0 || code > 0xD8)) {
            return at;
        }
    }
    art::fail_cut_short();
}

/// TurboJPEG tells only its first warning, so one about padding would hide one about damage. This drops the padding
/// between segments, and makes sure that the file has its end. Only the decoder can tell a scan from its padding.
std::string without_padding(std::string_view bytes) {
    std::string kept;
    bool is_in_scan = true; // which keeps the start marker
    while (true) {
        const size_t at = find_marker(bytes);
        kept += bytes.substr(0, is_in_scan ? at : 0);
        bytes.remove_prefix(at);
        if (bytes.starts_with("\xFF\xD9")) {
            return kept + "\xFF\xD9";
        }
        is_in_scan = bytes.starts_with("\xFF\xDA");
        const size_t size = 2 + size_t{art::load<uint8_t>(bytes, 2)} * 256 + art::load<uint8_t>(bytes, 3);
        kept += art::slice(bytes, 0, size);
        bytes.remove_prefix(size);
    }
}

} // namespace

Image decode_jpeg(std::string_view file) {
    const std::string bytes = without_padding(file);
    const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
    const auto check = [&](int status) {
        const std::string cause = status != 0 ? tjGetErrorStr2(decoder.get()) : "";
        if (status != 0 && cause.find("extraneous bytes before marker") == std::string::npos) {
            throw Error("cannot read this JPEG file: " + cause);
        }
    };
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int space = 0;
    check(tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &subsampling, &space));
    if (width == 0) { // the file ends before its first frame
        art::fail_cut_short();
    }
    check_size(width, height);
    if (space == TJCS_CMYK || space == TJCS_YCCK) {
        throw Error("this JPEG file is in CMYK, which is for print" + note("save it as RGB"));
    }
    Picture<uint8_t> picture(width, height);
    check(tjDecompress2(decoder.get(), data, bytes.size(), picture.texels.front().data(), width, 0, height, TJPF_RGBA,
                        TJFLAG_ACCURATEDCT));
    return picture;
}

} // namespace assetninja::texture
