// Encodes lossless sounds, and ships lossy ones as they are unless a setting asks for something else.
#include "builders/audio/convert.hpp"
#include "builders/audio/target.hpp"
#include "builders/common/sources.hpp"
#include "builders/common/stock.hpp"

namespace {

using namespace assetninja;
using namespace assetninja::audio;

void create_jobs(sdk::CreateJobs& request) {
    const Target target = choose_target(request.settings, open_source(request.file));
    const auto declare = [&](const char* extension, std::string_view type) {
        const std::string own = art::extension_of(request.source);
        const bool is_ogg_name = own == ".ogg" || own == ".oga" || own == ".opus";
        const bool keeps_name = target.is_copy && (target.codec == Codec::mp3 ? own == extension : is_ogg_name);
        request.jobs.push_back(
            {.products = {{.path = request.source + (keeps_name ? "" : extension), .type = std::string(type)}},
             .movable = true});
    };
    switch (target.codec) {
    case Codec::pcm:
        return declare(".wav", formats::pcm_product_type);
    case Codec::vorbis:
        return declare(".ogg", formats::vorbis_product_type);
    case Codec::opus:
        return declare(".opus", formats::opus_product_type);
    case Codec::mp3:
        return declare(".mp3", formats::mp3_product_type);
    }
}

void process_job(sdk::ProcessJob& request) {
    const Source source = open_source(request.file);
    const Target target = choose_target(request.settings, source);
    for (const std::string& warning : list_warnings(source, target)) {
        request.warn(warning);
    }
    if (target.is_copy) {
        return sdk::copy_bytes(request.file, request.output(0));
    }
    const auto write = target.codec == Codec::pcm ? write_pcm : target.codec == Codec::opus ? write_opus : write_vorbis;
    write({convert(source.parts, target.shape), target.shape, describe_product(source, target), target.quality},
          request.output(0));
}

} // namespace

int main() {
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = create_jobs,
                       .process_job = process_job,
                       .version = stock::version() + LIBRARY_VERSIONS,
                       .platform_independent = true});
}
