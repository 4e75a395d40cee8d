// Splits a model into its scene, meshes, materials, skins and animations, and hands its images on.
#include "builders/model/jobs.hpp"
#include "builders/stock/stock.hpp"

int main() {
    using namespace assetninja;
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = model::declare_jobs,
                       .process_job = model::run_job,
                       .version = stock::version() + LIBRARY_VERSIONS,
                       .platform_independent = true});
}
