// Encodes lossless sounds, and ships lossy ones as they are unless a setting asks for something else.
#include "builders/audio/convert.hpp"
#include "builders/audio/reader.hpp"
#include "builders/common/sources.hpp"
#include "builders/common/stock.hpp"

#include <assetninja/formats/audio.hpp>

namespace {

using namespace assetninja;
using namespace assetninja::audio;

struct Target {
    Shape shape;
    double quality = 5;
    bool is_copy = false;
};

Target read_target(const Value& settings, Shape source) {
    settings.allow_keys({"channels", "format", "quality", "rate"});
    Target target{source};
    target.shape.codec = source.codec == Codec::pcm ? Codec::vorbis : source.codec;
    if (const auto value = settings.find("format");
        value && value->one_of({"auto", "opus", "pcm", "vorbis"}) != "auto") {
        target.shape.codec = value->string() == "pcm"    ? Codec::pcm
                             : value->string() == "opus" ? Codec::opus
                                                         : Codec::vorbis;
    }
    if (const auto value = settings.find("rate")) {
        target.shape.rate = static_cast<int>(value->integer(8000, 192000));
    }
    if (const auto value = settings.find("channels")) {
        target.shape.channels = static_cast<int>(value->integer(1, 2));
    }
    if (const auto value = settings.find("quality")) {
        target.quality = value->number();
        if (target.quality < 0 || target.quality > 10) {
            value->fail("'quality' must be from 0 to 10");
        }
    }
    target.is_copy = source.codec != Codec::pcm && target.shape == source;
    return target;
}

void create_jobs(sdk::CreateJobs& request) {
    const Target target = read_target(request.settings, Reader(request.file).shape());
    const auto declare = [&](const char* extension, std::string_view type) {
        const std::string own = art::extension_of(request.source);
        const bool keeps_name = target.is_copy && own != ".wav" && own != ".flac";
        request.jobs.push_back(
            {.products = {{.path = request.source + (keeps_name ? "" : extension), .type = std::string(type)}}});
    };
    switch (target.shape.codec) {
    case Codec::pcm:
        return declare(".wav", formats::pcm_product_type);
    case Codec::vorbis:
        return declare(".ogg", formats::vorbis_product_type);
    case Codec::opus:
        return declare(".opus", formats::opus_product_type);
    }
}

void process_job(sdk::ProcessJob& request) {
    Reader reader(request.file);
    reader.check_whole();
    reader.check_finalised(request);
    const Target target = read_target(request.settings, reader.shape());
    if (target.is_copy) {
        return sdk::copy_bytes(request.file, request.output(0));
    }
    if (reader.has_loops()) {
        request.warn("the product does not keep the sound's loop points" +
                     note("give them to the game in a file of its own, or cut the loop out as a sound"));
    }
    const Frames frames = convert([&] { return reader.next(); }, reader.shape(), target.shape);
    switch (target.shape.codec) {
    case Codec::pcm:
        return write_pcm(frames, target.shape, request.output(0));
    case Codec::vorbis:
        return write_vorbis(frames, target.shape, target.quality, request.output(0));
    case Codec::opus:
        return write_opus(frames, target.shape, target.quality, request.output(0));
    }
}

} // namespace

int main() {
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = create_jobs,
                       .process_job = process_job,
                       .version = stock::version() + LIBRARY_VERSIONS,
                       .platform_independent = true});
}
