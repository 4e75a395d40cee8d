#include "builders/audio/markers.hpp"

#include <assetninja/formats/sound/comments.hpp>

namespace assetninja::audio {
namespace {

std::string pad(uint64_t number, size_t digits) {
    const std::string text = std::to_string(number);
    return std::string(digits - std::min(digits, text.size()), '0') + text;
}

/// Players read the milliseconds. The microseconds tell one frame from the next.
std::string format_time(uint64_t position, uint32_t rate) {
    constexpr uint32_t million = 1'000'000;
    const uint64_t time = formats::sound::rescale(position, rate, million);
    const uint64_t seconds = time / million;
    return pad(seconds / 3600, 2) + ":" + pad(seconds / 60 % 60, 2) + ":" + pad(seconds % 60, 2) + "." +
           pad(time % million, 6);
}

} // namespace

std::vector<formats::SoundTag> make_comments(const formats::SoundInfo& sound) {
    std::vector<formats::SoundTag> tags = sound.tags;
    for (size_t i = 0; i < sound.loops.size(); ++i) {
        const formats::SoundLoop& loop = sound.loops[i];
        const std::string name = "LOOP" + (i == 0 ? "" : std::to_string(i + 1));
        tags.push_back({name + "START", std::to_string(loop.start)});
        tags.push_back({name + "LENGTH", std::to_string(loop.end - loop.start)});
        if (loop.mode != formats::LoopMode::forward) {
            tags.push_back(
                {name + "MODE", std::string(formats::sound::loop_mode_names.at(static_cast<size_t>(loop.mode)))});
        }
        if (loop.count != 0) {
            tags.push_back({name + "COUNT", std::to_string(loop.count)});
        }
    }
    for (size_t i = 0; i < sound.cues.size(); ++i) {
        const formats::SoundCue& cue = sound.cues[i];
        const std::string name = "CHAPTER" + pad(i + 1, 3);
        tags.push_back({name, format_time(cue.position, sound.rate)});
        if (!cue.name.empty()) {
            tags.push_back({name + "NAME", cue.name});
        }
        if (cue.length != 0) {
            tags.push_back({name + "END", format_time(cue.position + cue.length, sound.rate)});
        }
    }
    return tags;
}

} // namespace assetninja::audio
