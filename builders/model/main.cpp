// Splits a model into its scene, meshes, materials, skins and animations, and hands its images on.
#include "builders/common/stock.hpp"
#include "builders/model/jobs.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

int main() {
#ifdef __GLIBC__
    // A large model goes through many large arrays in turn. Fresh pages for each would be a third of its time.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 192 << 20);
#endif
    using namespace assetninja;
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = model::declare_jobs,
                       .process_job = model::run_job,
                       .version = stock::version() + LIBRARY_VERSIONS,
                       .platform_independent = true});
}
