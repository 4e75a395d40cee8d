// A glTF or GLB file, through all jobs of the model builder.
#include "builders/model/jobs.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    const char* settings = bytes.size() % 2 == 0 ? "{}" : R"({"lods": [0.5], "quantize": true, "allow_missing": true})";
    sdk::CreateJobs request{make_request("a.gltf", bytes, settings)};
    model::declare_jobs(request);
    throw_errors(request);
    for (const sdk::Job& job : request.jobs) {
        sdk::ProcessJob process = make_job_request(request, job);
        model::run_job(process);
        throw_errors(process);
    }
}

} // namespace assetninja
