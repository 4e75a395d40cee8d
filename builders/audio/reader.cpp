#include "builders/audio/reader.hpp"

#include "builders/common/sources.hpp"

#include <ogg/ogg.h>

#include <cmath>
#include <fstream>

namespace assetninja::audio {
namespace {

std::string read_start(const std::filesystem::path& file, uint64_t offset = 0) {
    std::string start(64, '\0');
    std::ifstream stream(file, std::ios::binary);
    start.resize(stream.seekg(static_cast<std::streamoff>(offset)).read(start.data(), std::ssize(start)).gcount());
    return start;
}

void check_ogg(const std::filesystem::path& file) {
    ogg_sync_state sync{};
    ogg_sync_init(&sync);
    const std::unique_ptr<ogg_sync_state, decltype(&ogg_sync_clear)> owner(&sync, ogg_sync_clear);
    std::ifstream stream(file, std::ios::binary);
    bool has_ended = false;
    while (stream) {
        constexpr long piece = 65536;
        ogg_sync_wrote(&sync, stream.read(ogg_sync_buffer(&sync, piece), piece).gcount());
        ogg_page page{};
        while (const int status = ogg_sync_pageout(&sync, &page)) {
            if (status < 0 && !has_ended) { // taggers append to the end
                throw Error("a page of this Ogg file is damaged");
            }
            has_ended = status < 0 || ogg_page_eos(&page) != 0;
        }
    }
    if (!has_ended) {
        art::fail_cut_short();
    }
}

/// How many bytes follow the samples of a WAV file that are neither a chunk nor a tag.
uint64_t count_stray_bytes(const std::filesystem::path& file) {
    const uint64_t size = file_size(file);
    const auto is_letter = [](char c) { return c >= ' ' && c <= '~'; };
    for (uint64_t at = 12; at + 8 <= size;) {
        const std::string chunk = read_start(file, at);
        const uint64_t length = art::load<uint32_t>(chunk, 4);
        const uint64_t end = at + 8 + length;
        at = end + length % 2;
        if (chunk.starts_with("data")) {
            const auto is_known = [&](uint64_t offset) {
                const std::string next = read_start(file, offset);
                return next.size() < 8 || next.starts_with("ID3") || next.starts_with("TAG") ||
                       (std::ranges::all_of(next.substr(0, 4), is_letter) &&
                        offset + art::load<uint32_t>(next, 4) <= size);
            };
            return is_known(at) || is_known(end) ? 0 : size - at; // not all programs pad an odd chunk
        }
    }
    return 0;
}

} // namespace

Reader::Reader(const std::filesystem::path& file) : file_(file) {
    sound_.reset(sf_open(sdk::to_utf8(file).c_str(), SFM_READ, &info_));
    if (!sound_) {
        const std::string cause = sf_strerror(nullptr);
        art::expect_content(read_start(file), "");
        check_whole();
        throw Error("cannot read this as WAV, FLAC or Ogg: " + cause);
    }
    if (info_.channels > most_channels) {
        throw Error("the sound has " + std::to_string(info_.channels) + " channels, but the limit is " +
                    std::to_string(most_channels));
    }
}

Shape Reader::shape() const {
    const int encoding = info_.format & SF_FORMAT_SUBMASK;
    const Codec codec = encoding == SF_FORMAT_VORBIS ? Codec::vorbis
                        : encoding == SF_FORMAT_OPUS ? Codec::opus
                                                     : Codec::pcm;
    return {codec, info_.samplerate, info_.channels};
}

void Reader::check_whole() const {
    const std::string start = read_start(file_);
    if (start.starts_with("OggS")) {
        check_ogg(file_);
    } else if (start.starts_with("RIFF")) {
        // The size should leave out the first 8 bytes, but some programs count them. One that wrote to a pipe could
        // not know it, and has put a huge one.
        constexpr uint32_t unknown = 0x7FFF0000;
        if (const auto size = art::load<uint32_t>(start, 4); size > file_size(file_) && size < unknown) {
            art::fail_cut_short();
        }
    }
}

void Reader::check_finalised(sdk::Request& request) const {
    const std::string start = read_start(file_);
    // libsndfile itself reads on to the end of a file that still has the size which it writes first.
    const bool is_at_risk = start.starts_with("RIFF") && (art::load<uint32_t>(start, 4) != 8 || info_.frames == 0);
    if (const uint64_t stray = is_at_risk ? count_stray_bytes(file_) : 0; stray > 0) {
        const std::string cure = note("a recording may have been broken off; import it as raw data and save it again");
        if (info_.frames == 0) {
            throw Error("the header was never finalised: it counts no samples, but " + std::to_string(stray) +
                        " bytes follow" + cure);
        }
        request.warn(std::to_string(stray) + " bytes follow the samples that the header counts, and are left out" +
                     cure);
    } else if (info_.frames == 0) {
        request.warn("the sound has no samples");
    }
}

bool Reader::has_loops() const {
    SF_INSTRUMENT instrument{};
    return sf_command(sound_.get(), SFC_GET_INSTRUMENT, &instrument, sizeof(instrument)) == SF_TRUE &&
           instrument.loop_count > 0;
}

std::span<const float> Reader::next() {
    constexpr sf_count_t piece = 4096;
    samples_.resize(piece * info_.channels);
    const sf_count_t frames = sf_readf_float(sound_.get(), samples_.data(), piece);
    frames_read_ += frames;
    if (sf_error(sound_.get()) != 0) {
        throw Error(std::string("the file is cut short or damaged: ") + sf_strerror(sound_.get()));
    }
    if (frames == 0 && frames_read_ < info_.frames && info_.frames != SF_COUNT_MAX) {
        art::fail_cut_short();
    }
    samples_.resize(frames * info_.channels);
    if (!std::ranges::all_of(samples_, [](float sample) { return std::isfinite(sample); })) {
        throw Error("a sample is infinite or not a number");
    }
    return samples_;
}

} // namespace assetninja::audio
