#include "builders/material/document.hpp"

namespace assetninja::material {

bool allows_missing(const sdk::Request& request) {
    request.settings.allow_keys({"allow_missing"});
    const auto value = request.settings.find("allow_missing");
    return value && value->boolean();
}

Value read_document(sdk::Request& request, const std::string& source, std::vector<std::string> keys) {
    constexpr int newest_version = 1;
    Value document = stock::read_json(request, source);
    if (const auto version = document.find("version"); version && version->integer(1, INT32_MAX) > newest_version) {
        version->fail("this file is for a newer AssetNinja" +
                      note("this one reads version " + std::to_string(newest_version)));
    }
    keys.emplace_back("version");
    document.allow_keys(keys);
    return document;
}

} // namespace assetninja::material
