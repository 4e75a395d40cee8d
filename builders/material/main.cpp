// Builds material types against their shaders' reflections, and materials against their types' layouts.
#include "builders/common/stock.hpp"
#include "builders/material/document.hpp"
#include "builders/material/material.hpp"
#include "builders/material/material_type.hpp"

namespace {

using namespace assetninja;

bool is_type(const sdk::Request& request) {
    return art::extension_of(request.source) == ".materialtype";
}

void create_jobs(sdk::CreateJobs& request) {
    material::allows_missing(request); // A wrong setting is an error even in a file that has no texture.
    is_type(request) ? material::declare_type(request) : material::declare_material(request);
}

void process_job(sdk::ProcessJob& request) {
    is_type(request) ? material::build_type(request) : material::build_material(request);
}

} // namespace

int main() {
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = create_jobs,
                       .process_job = process_job,
                       .version = stock::version() + LIBRARY_VERSIONS,
                       .platform_independent = true});
}
