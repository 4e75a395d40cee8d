#include "builders/material/document.hpp"

#include <algorithm>
#include <cctype>

namespace assetninja::material {

std::string Located::reference() const {
    std::string text = value.string();
    std::ranges::replace(text, '\\', '/');
    if (text.starts_with('/') || text.find(":/") == 1) {
        value.fail("'" + value.string() + "' is an absolute path" +
                   note("give it from the source folder, or from this file with './'"));
    }
    const std::string path = sdk::beside(text.starts_with("./") || text.starts_with("../") ? source : "", text);
    if (path.starts_with("../")) {
        value.fail("'" + value.string() + "' is outside the source folders");
    }
    if (path.empty() || path == "." || path == ".." || path.ends_with('/')) {
        value.fail("'" + value.string() + "' does not name a file");
    }
    return path;
}

Value read_document(sdk::Request& request, const std::string& source, std::vector<std::string> keys) {
    constexpr int newest_version = 1;
    Value document = request.read_json(source);
    if (const auto version = document.find("version"); version && version->integer(1, INT32_MAX) > newest_version) {
        version->fail("this file is for a newer AssetNinja" +
                      note("this one reads version " + std::to_string(newest_version)));
    }
    keys.emplace_back("version");
    document.allow_keys(keys);
    return document;
}

bool has_extension(std::string_view source, std::string_view extension) {
    return source.size() >= extension.size() &&
           std::ranges::equal(source.substr(source.size() - extension.size()), extension,
                              [](unsigned char a, unsigned char b) { return std::tolower(a) == b; });
}

} // namespace assetninja::material
