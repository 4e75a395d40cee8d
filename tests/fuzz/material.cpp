// A material type, its shader's reflection, a material, and that material's parent, with lines of "---" between them.
#include "builders/material/material.hpp"
#include "builders/material/material_type.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

namespace {

/// Builds a source with `input` for each of its dependencies, and returns the bytes of its last product.
std::string build(sdk::CreateJobs request, const std::string& input, auto declare, auto process) {
    declare(request);
    sdk::ProcessJob job = fuzz::make_job_request(request, request.jobs.at(0));
    for (const sdk::JobDependency& dependency : job.job.dependencies) {
        job.inputs.push_back({.source = dependency.source,
                              .sub_id = dependency.sub_ids.empty() ? 0 : dependency.sub_ids[0],
                              .file = fuzz::write_scratch("in", input)});
    }
    process(job);
    fuzz::throw_errors(job);
    return sdk::read_file(job.output(job.job.products.back().sub_id));
}

} // namespace

void fuzz::run(std::string_view bytes) {
    std::vector<std::string> files = split(bytes, "\n---\n");
    files.resize(4);
    const std::string layout =
        build({make_request("a.materialtype", files[0])}, files[1], material::declare_type, material::build_type);
    write_scratch("parent.material", files[3]);
    build({make_request("a.material", files[2])}, layout, material::declare_material, material::build_material);
}

} // namespace assetninja
