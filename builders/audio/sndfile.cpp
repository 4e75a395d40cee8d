#include "builders/audio/decoders.hpp"
#include "builders/common/sources.hpp"

#include <sndfile.h>

#include <bit>
#include <cmath>
#include <map>

namespace assetninja::audio {
namespace {

using formats::sound::File;

class Decoder {
public:
    explicit Decoder(File file) : file_(std::move(file)) {
        SF_VIRTUAL_IO io{.get_filelen = length, .seek = seek, .read = read, .write = nullptr, .tell = tell};
        sound_.reset(sf_open_virtual(&io, SFM_READ, &info_, this));
        if (!sound_) {
            throw Error(std::string("cannot read this as WAV, AIFF, FLAC, Ogg or MP3: ") + sf_strerror(nullptr));
        }
        if (static_cast<uint32_t>(info_.channels) > most_channels) {
            throw Error("the sound has " + std::to_string(info_.channels) + " channels, but the limit is " +
                        std::to_string(most_channels));
        }
    }
    Decoder(const Decoder&) = delete;

    Shape shape() const { return {static_cast<uint32_t>(info_.samplerate), speakers()}; }

    /// A FLAC file that was written to a pipe does not state its length, and is decoded to find it.
    uint64_t count_frames() {
        while (info_.frames == SF_COUNT_MAX && !next().empty()) {
        }
        return info_.frames == SF_COUNT_MAX ? frames_read_ : info_.frames;
    }

    std::span<const float> next() {
        samples_.resize(piece_size * info_.channels);
        const sf_count_t frames = sf_readf_float(sound_.get(), samples_.data(), piece_size);
        frames_read_ += frames;
        if (failure_) {
            std::rethrow_exception(failure_);
        }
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

private:
    /// libsndfile knows Apple's named layouts, whose channels are not in the order of any mask.
    Speakers speakers() const {
        using enum Speaker;
        static const std::map<int, Speaker> known{
            {SF_CHANNEL_MAP_LEFT, left},
            {SF_CHANNEL_MAP_FRONT_LEFT, left},
            {SF_CHANNEL_MAP_RIGHT, right},
            {SF_CHANNEL_MAP_FRONT_RIGHT, right},
            {SF_CHANNEL_MAP_CENTER, centre},
            {SF_CHANNEL_MAP_FRONT_CENTER, centre},
            {SF_CHANNEL_MAP_LFE, bass},
            {SF_CHANNEL_MAP_REAR_LEFT, rear_left},
            {SF_CHANNEL_MAP_REAR_RIGHT, rear_right},
            {SF_CHANNEL_MAP_REAR_CENTER, rear_centre},
            {SF_CHANNEL_MAP_SIDE_LEFT, side_left},
            {SF_CHANNEL_MAP_SIDE_RIGHT, side_right},
        };
        std::vector<int> map(info_.channels);
        sf_command(sound_.get(), SFC_GET_CHANNEL_MAP_INFO, map.data(), static_cast<int>(map.size() * sizeof(int)));
        Speakers named;
        for (const int speaker : map) {
            if (const auto found = known.find(speaker); found != known.end()) {
                named.push_back(found->second);
            }
        }
        const bool names_each = std::popcount(mask_of(named)) == info_.channels && info_.channels > 1;
        return names_each ? named : usual_speakers(Codec::pcm, map.size());
    }

    static Decoder& of(void* self) { return *static_cast<Decoder*>(self); }
    static sf_count_t length(void* self) { return static_cast<sf_count_t>(of(self).file_.size); }
    static sf_count_t tell(void* self) { return of(self).position_; }

    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : length(self);
        return offset < -base || offset > SF_COUNT_MAX - base ? -1 : of(self).position_ = base + offset;
    }

    static sf_count_t read(void* destination, sf_count_t count, void* self) {
        try {
            const std::string bytes = of(self).file_.read(tell(self), count);
            bytes.copy(static_cast<char*>(destination), bytes.size());
            of(self).position_ += std::ssize(bytes);
            return std::ssize(bytes);
        } catch (...) { // An exception must not pass through C.
            of(self).failure_ = std::current_exception();
            return 0;
        }
    }

    File file_;
    sf_count_t position_ = 0;
    std::exception_ptr failure_;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> sound_{nullptr, sf_close};
    sf_count_t frames_read_ = 0;
    std::vector<float> samples_;
};

} // namespace

Part open_with_sndfile(const File& file) {
    Decoder decoder(file);
    const Shape shape = decoder.shape();
    return {{.rate = shape.rate, .frames = decoder.count_frames()}, shape, [file] {
                return [opened = std::make_shared<Decoder>(file)] { return opened->next(); };
            }};
}

} // namespace assetninja::audio
