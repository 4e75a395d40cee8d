#include "builders/model/options.hpp"

namespace assetninja::model {

Options read_options(const Value& settings) {
    settings.allow_keys({"allow_missing", "compress", "keep_extensions", "lod_error", "lods", "quantize"});
    Options options;
    if (const auto value = settings.find("lods")) {
        for (const Value& share : value->items()) {
            if (share.number() <= 0 || share.number() >= (options.lods.empty() ? 1 : options.lods.back())) {
                share.fail("'lods' must be falling numbers between 1 and 0, such as [0.5, 0.2]");
            }
            options.lods.push_back(share.number());
        }
    }
    if (const auto value = settings.find("lod_error")) {
        options.lod_error = value->number();
        if (options.lod_error < 0 || options.lod_error > 1) {
            value->fail("'lod_error' must be from 0 to 1");
        }
    }
    if (const auto value = settings.find("quantize")) {
        options.quantize = value->boolean();
    }
    if (const auto value = settings.find("compress")) {
        options.compress = value->boolean();
    }
    if (const auto value = settings.find("allow_missing")) {
        options.allow_missing = value->boolean();
    }
    if (const auto value = settings.find("keep_extensions")) {
        options.keep_extensions = value->strings();
    }
    return options;
}

void report_missing(sdk::Request& request, const Options& options, const std::string& message) {
    if (options.allow_missing) {
        request.warn(message);
    } else {
        request.diagnostics.push_back({Severity::error, message + note("to do without it, set 'allow_missing'")});
    }
}

} // namespace assetninja::model
