// The checks of WAV and Ogg files, around libsndfile.
#include "builders/audio/reader.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    sdk::Request request = make_request("a.wav", bytes);
    audio::Reader reader(request.file);
    reader.check_whole();
    reader.check_finalised(request);
    reader.has_loops();
    for (int pieces = 0; pieces < 8 && !reader.next().empty();) {
        ++pieces;
    }
}

} // namespace assetninja
