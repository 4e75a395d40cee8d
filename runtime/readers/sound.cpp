#include <assetninja/readers/sound.hpp>

#include "bytes.hpp"

#include <assetninja/formats/sound/mp3.hpp>
#include <assetninja/formats/sound/ogg.hpp>
#include <assetninja/formats/sound/wave.hpp>

namespace assetninja::readers {
namespace {

using namespace formats::sound;
using formats::SoundInfo;

Sound make_sound(SoundInfo info, ByteView bytes, ByteView samples = {}) {
    fit_to_length(info);
    return {std::move(info), samples, bytes};
}

Read<Sound> read_wave(const File& file, ByteView bytes) {
    const ChunkList list = list_chunks(file);
    WaveDescription wave;
    if (const std::string_view fault = wave.add(file, list); !fault.empty()) {
        return ReadError{std::string(fault)};
    }
    const Chunk* const data = list.find("data");
    const std::optional<ByteView> samples = data != nullptr ? slice(bytes, data->offset, data->size) : std::nullopt;
    if (!samples || list.stated_size > file.size) {
        return cut_short();
    }
    SoundInfo info = wave.finish();
    if (wave.encoding != wave_pcm || wave.bits != 16 || info.channels == 0 || info.rate == 0) {
        return ReadError{"this WAV file does not hold 16-bit PCM"};
    }
    const std::size_t frame_size = sizeof(std::int16_t) * info.channels;
    info.frames = samples->size() / frame_size;
    return make_sound(std::move(info), bytes, samples->first(samples->size() / frame_size * frame_size));
}

Read<Sound> read_ogg(const File& file, ByteView bytes) {
    std::vector<OggLink> links;
    if (const std::string_view fault = list_ogg_links(file, links); !fault.empty()) {
        return ReadError{std::string(fault)};
    }
    std::vector<SoundInfo> parts(links.size());
    std::ranges::transform(links, parts.begin(), &OggLink::sound);
    return make_sound(join(parts, parts.front().rate), bytes);
}

} // namespace

std::string_view Sound::tag(std::string_view name) const {
    const auto found = std::ranges::find(tags, name, &SoundTag::name);
    return found != tags.end() ? std::string_view(found->value) : std::string_view();
}

Read<Sound> read_sound(ByteView bytes) {
    const std::string_view text = as_text(bytes);
    const File file{text.size(), [text](std::uint64_t offset, std::size_t count) {
                        return std::string(text.substr(static_cast<std::size_t>(offset), count));
                    }};
    if (text.starts_with("RIFF")) {
        return read_wave(file, bytes);
    }
    if (text.starts_with("OggS")) {
        return read_ogg(file, bytes);
    }
    std::optional<Mp3Stream> mp3 = read_mp3(file);
    if (!mp3 || !mp3->fault.empty()) {
        return ReadError{mp3 ? std::string(mp3->fault) : "this is not an Ogg, MP3 or WAV file"};
    }
    return make_sound(std::move(mp3->sound), bytes);
}

} // namespace assetninja::readers
