// What the targets of the model builder share.
#pragma once

#include "builders/model/jobs.hpp"
#include "tests/fuzz/fuzz.hpp"

#include <array>

namespace assetninja::fuzz {

/// Takes a source through all jobs of the model builder. Its length chooses the settings.
inline void build_model(const std::string& source, std::string_view bytes) {
    constexpr std::array settings{R"({"allow_missing": true})",
                                  R"({"allow_missing": true, "lods": [0.5], "quantize": true})",
                                  R"({"allow_missing": true, "compress": true})"};
    sdk::CreateJobs request{make_request(source, bytes, settings.at(bytes.size() % settings.size()))};
    model::declare_jobs(request);
    throw_errors(request);
    for (const sdk::Job& job : request.jobs) {
        sdk::ProcessJob process = make_job_request(request, job);
        model::run_job(process);
        throw_errors(process);
        // The jobs are declared from an outline of the model, which must have the same parts as the whole.
        for (const auto& [sub_id, file] : process.outputs) {
            require(std::filesystem::file_size(file) > 0 || source.ends_with(".gltf"), "each product is written");
        }
    }
}

} // namespace assetninja::fuzz
