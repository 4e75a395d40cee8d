// A .pack file, or the list of members that is made from one.
#include "builders/pack/archive.hpp"
#include "builders/pack/contents.hpp"
#include "builders/pack/selection.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    if (bytes.starts_with(pack::Contents::magic)) {
        sdk::CreateJobs request{make_request("a.pack-contents", bytes)};
        return pack::declare_archive(request);
    }
    sdk::CreateJobs request{make_request("packs/a.pack", bytes)};
    pack::declare_selection(request);
    sdk::ProcessJob job = make_job_request(request, request.jobs.at(0));
    const std::string digest(32, '1');
    job.inputs.push_back({.source = "ui/a.png", .path = "ui/a.png.ktx2", .asset_id = digest, .hash = digest});
    pack::select_members(job);
    require(pack::read_contents(job.output(0)).members.size() == 1, "the input is the member");
}

} // namespace assetninja
