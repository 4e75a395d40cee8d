// This does not use libsndfile, which writes neither the names of cues nor most tags.
#include "builders/audio/markers.hpp"
#include "builders/audio/sound.hpp"
#include "builders/common/sources.hpp"

#include <assetninja/formats/sound/wave.hpp>

#include <cmath>
#include <fstream>

namespace assetninja::audio {
namespace {

std::string make_format(const Shape& shape) {
    const auto frame_size = static_cast<uint16_t>(shape.channels() * sizeof(int16_t));
    const bool is_plain = shape.channels() <= 2 && shape.speakers == usual_speakers(Codec::pcm, shape.speakers.size());
    constexpr uint16_t bits = 16;
    std::string body;
    art::append(body, static_cast<uint16_t>(is_plain ? formats::sound::wave_pcm : formats::sound::wave_extensible));
    art::append(body, static_cast<uint16_t>(shape.channels()));
    art::append(body, shape.rate);
    art::append(body, shape.rate * frame_size);
    art::append(body, frame_size);
    art::append(body, bits);
    if (!is_plain) {
        constexpr std::string_view pcm_guid("\1\0\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71", 16);
        art::append(body, static_cast<uint16_t>(sizeof(bits) + sizeof(uint32_t) + pcm_guid.size()));
        art::append(body, bits);
        art::append(body, mask_of(shape.speakers));
        body += pcm_guid;
    }
    return make_chunk("fmt ", body);
}

/// Returns all that comes before the samples.
std::string make_header(const Shape& shape, uint64_t sample_bytes, uint64_t bytes_after) {
    std::string rest = "WAVE" + make_format(shape) + "data";
    art::append(rest, static_cast<uint32_t>(sample_bytes));
    const uint64_t size = rest.size() + sample_bytes + bytes_after;
    if (size > UINT32_MAX) {
        throw Error("as PCM the sound is past the 4 GiB that a WAV file holds");
    }
    std::string header = "RIFF";
    art::append(header, static_cast<uint32_t>(size));
    return header + rest;
}

/// It scales by 32768, as decoding does, so that 16-bit samples come through unchanged.
int16_t to_16_bits(float sample) {
    return static_cast<int16_t>(std::lrint(std::clamp(sample * 32768, -32768.0F, 32767.0F)));
}

} // namespace

void write_pcm(const Encoding& sound, const std::filesystem::path& file) {
    const std::string chunks = make_wave_chunks(sound.info);
    std::ofstream stream(file, std::ios::binary);
    // The expected size refuses too long a sound at once. The true one replaces it at the end.
    stream << make_header(sound.shape, sound.info.frames * sound.shape.channels() * sizeof(int16_t), chunks.size());
    uint64_t size = 0;
    std::vector<int16_t> numbers;
    for (auto samples = sound.next(); !samples.empty(); samples = sound.next()) {
        numbers.resize(samples.size());
        std::ranges::transform(samples, numbers.begin(), to_16_bits);
        const auto bytes = std::as_bytes(std::span(numbers));
        stream.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        size += bytes.size();
    }
    stream << chunks;
    stream.seekp(0) << make_header(sound.shape, size, chunks.size());
    stream.close();
    if (!stream) {
        throw Error("cannot write '" + sdk::to_utf8(file) + "': " + std::generic_category().message(errno));
    }
}

} // namespace assetninja::audio
