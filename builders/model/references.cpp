#include "builders/model/references.hpp"

#include "builders/common/unicode.hpp"

#include <assetninja/glob.hpp>

#include <uriparser/Uri.h>

extern "C" {
#include <b64/cdecode.h>
}

#include <algorithm>
#include <climits>

namespace assetninja::model {
namespace {

bool is_absolute(const std::string& reference) {
    return reference.find_first_of("/\\") == 0 || reference.find(':') != std::string::npos;
}

std::string file_name_of(const std::string& reference) {
    return reference.substr(reference.find_last_of("/\\:") + 1);
}

/// A glob for just `path` that has a wildcard. To name a plain path that is there in another spelling is an error.
std::string as_pattern(const std::string& path) {
    const size_t dot = path.rfind('.');
    return dot == std::string::npos || path.starts_with("../")
               ? Glob::escape(path)
               : Glob::escape(path.substr(0, dot)) + "[.]" + Glob::escape(path.substr(dot + 1));
}

} // namespace

std::string decode_percents(std::string uri) {
    uri.resize(uriUnescapeInPlaceA(uri.data()) - uri.data());
    return uri;
}

std::string encode_percents(const std::string& path) {
    std::string uri(3 * path.size() + sizeof("file://"), '\0');
    uriUnixFilenameToUriStringA(path.c_str(), uri.data());
    uri.resize(uri.find('\0'));
    return uri;
}

std::string decode_base64(std::string_view text) {
    if (text.size() > INT_MAX) {
        throw Error("data in base64 must be under 2 GiB");
    }
    std::string bytes(text.size() / 4 * 3 + 4, '\0');
    base64_decodestate state{};
    base64_init_decodestate(&state);
    bytes.resize(base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state));
    return bytes;
}

std::string decode_data_uri(const std::string& uri) {
    constexpr std::string_view marker = ";base64,";
    const size_t start = uri.find(marker);
    if (start == std::string::npos) {
        throw Error("a data URI must be in base64");
    }
    return decode_base64(std::string_view(uri).substr(start + marker.size()));
}

bool names_a_file(const std::string& reference) {
    const std::string name = file_name_of(reference);
    return !name.empty() && name != "." && name != "..";
}

std::string locate(const std::string& source, std::string reference) {
    std::ranges::replace(reference, '\\', '/');
    return sdk::beside(source, is_absolute(reference) ? file_name_of(reference) : reference);
}

std::vector<std::string> locate_image(const std::vector<std::string>& origins, const std::string& reference,
                                      bool is_loose) {
    const std::string name = file_name_of(reference);
    if (!names_a_file(reference)) {
        throw Error("the texture '" + reference + "' does not name a file");
    }
    std::vector<std::string> globs;
    const auto add = [&](const std::string& glob) {
        if (!glob.starts_with("../") && std::ranges::find(globs, glob) == globs.end()) {
            globs.push_back(glob);
        }
    };
    const auto add_path = [&](const std::string& path) {
        const std::vector<std::string> spellings = art::list_spellings(path);
        for (const std::string& spelling : spellings) {
            add(spellings.size() > 1 ? as_pattern(spelling) : Glob::has_wildcards(path) ? Glob::escape(path) : path);
        }
    };
    for (const std::string& origin : origins) {
        add_path(locate(origin, reference));
    }
    if (is_loose || globs.empty() || is_absolute(reference)) {
        for (const std::string& origin : origins) {
            add_path(sdk::beside(origin, name));
            for (const std::string& spelling : art::list_spellings(name)) {
                add(Glob::escape(origin.substr(0, origin.rfind('/') + 1)) + "[Tt]extures/" + Glob::escape(spelling));
            }
        }
    }
    return globs;
}

} // namespace assetninja::model
