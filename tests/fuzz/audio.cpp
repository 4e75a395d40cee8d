// A sound file, through the builder's own parsers and the start of a conversion.
#include "builders/audio/convert.hpp"
#include "builders/audio/markers.hpp"
#include "builders/audio/target.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    const sdk::Request request = make_request("a.wav", bytes, R"({"format": "vorbis"})");
    const audio::Source source = audio::open_source(request.file);
    const audio::Target target = audio::choose_target(request.settings, source);
    const audio::SoundInfo info = audio::describe_product(source, target);
    audio::make_comments(info);
    audio::make_wave_chunks(info);
    const audio::Frames next = audio::convert(source.parts, target.shape);
    for (int pieces = 0; pieces < 8 && !next().empty();) {
        ++pieces;
    }
}

} // namespace assetninja
