#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::model {

struct Options {
    std::vector<double> lods; ///< The share of the triangles that each aims for.
    double lod_error = 0.01;
    bool quantize = false;
    bool compress = false;
    bool allow_missing = false;
    std::vector<std::string> keep_extensions;
};

Options read_options(const Value& settings);

/// An error, or with `allow_missing` a warning.
void report_missing(sdk::Request& request, const Options& options, const std::string& message);

} // namespace assetninja::model
