#include "builders/pack/archive.hpp"

#include "builders/pack/contents.hpp"
#include "builders/pack/zip.hpp"

#include <assetninja/formats/catalog.hpp>
#include <assetninja/formats/pack.hpp>

namespace assetninja::pack {

void declare_archive(sdk::CreateJobs& request) {
    const Contents contents = read_contents(request.file);
    sdk::Job job{.products = {{.path = contents.path, .type = std::string(formats::pack_product_type)}}};
    for (const Contents::Member& member : contents.members) {
        if (job.dependencies.empty() || job.dependencies.back().source != member.source) {
            job.dependencies.push_back({.source = member.source});
        }
        job.dependencies.back().sub_ids.push_back(member.sub_id);
    }
    request.jobs.push_back(std::move(job));
}

void write_archive(sdk::ProcessJob& request) {
    const Contents contents = read_contents(request.file);
    std::vector<ZipEntry> entries{{std::string(formats::catalog_file_name), request.make_temp_dir() / "catalog"}};
    sdk::write_file(entries.front().file, contents.catalog);
    // The inputs are the members, and in the same order.
    for (size_t i = 0; i < contents.members.size(); ++i) {
        const sdk::Input& input = request.inputs.at(i);
        entries.push_back({input.path, input.file, contents.members[i].is_compressed != 0});
    }
    write_zip(std::move(entries), contents.alignment, request.output(0));
}

} // namespace assetninja::pack
