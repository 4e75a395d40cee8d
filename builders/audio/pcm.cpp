#include "builders/audio/reader.hpp"

#include <assetninja/builder.hpp>

namespace assetninja::audio {

void write_pcm(const Frames& next, Shape shape, const std::filesystem::path& file) {
    const int container = shape.channels > 2 ? SF_FORMAT_WAVEX : SF_FORMAT_WAV;
    SF_INFO info{.samplerate = shape.rate, .channels = shape.channels, .format = container | SF_FORMAT_PCM_16};
    SoundFile sound(sf_open(sdk::to_utf8(file).c_str(), SFM_WRITE, &info), sf_close);
    const auto check = [&](bool succeeded) {
        if (!succeeded) {
            throw Error("cannot write '" + sdk::to_utf8(file) + "': " + sf_strerror(sound.get()));
        }
    };
    check(sound != nullptr);
    // This also scales by 32768, as reading does, so that 16-bit samples come through unchanged.
    sf_command(sound.get(), SFC_SET_CLIPPING, nullptr, SF_TRUE);
    uint64_t size = 0;
    for (auto samples = next(); !samples.empty(); samples = next()) {
        size += samples.size() * sizeof(int16_t);
        if (size > UINT32_MAX - 1024) {
            throw Error("as PCM the sound is past the 4 GiB that a WAV file holds");
        }
        check(sf_write_float(sound.get(), samples.data(), std::ssize(samples)) == std::ssize(samples));
    }
    check(sf_close(sound.release()) == 0);
}

} // namespace assetninja::audio
