// Not through libsndfile, which has no way to set the stream's serial number.
#include "builders/audio/markers.hpp"
#include "builders/audio/sound.hpp"

#include <assetninja/builder.hpp>

#include <vorbis/vorbisenc.h>

#include <array>

namespace assetninja::audio {
namespace {

/// One of Xiph's structs. Each can be cleared while it is still all zero.
template <typename State, auto Clear>
struct Cleared : State {
    Cleared() : State{} {}
    Cleared(const Cleared&) = delete;
    ~Cleared() { Clear(this); }
};

class Encoder {
public:
    explicit Encoder(const Encoding& sound) {
        vorbis_info_init(&info_);
        if (vorbis_encode_init_vbr(&info_, sound.shape.channels(), sound.shape.rate,
                                   static_cast<float>(sound.quality / 10)) != 0) {
            throw Error("Vorbis cannot encode " + std::to_string(sound.shape.channels()) + " channels at " +
                        std::to_string(sound.shape.rate) + " Hz" + note("set 'rate' to 48000"));
        }
        vorbis_analysis_init(&analysis_, &info_);
        vorbis_block_init(&analysis_, &block_);
        ogg_stream_init(&stream_, ogg_serial_number);

        Cleared<vorbis_comment, vorbis_comment_clear> comment;
        for (const formats::SoundTag& tag : make_comments(sound.info)) {
            vorbis_comment_add_tag(&comment, tag.name.c_str(), tag.value.c_str());
        }
        std::array<ogg_packet, 3> headers{};
        vorbis_analysis_headerout(&analysis_, &comment, headers.data(), &headers[1], &headers[2]);
        for (ogg_packet& header : headers) {
            ogg_stream_packetin(&stream_, &header);
        }
        take_pages(ogg_stream_flush); // the sound must start on a page of its own
    }

    /// No samples end the stream.
    void add(std::span<const float> samples) {
        const int frames = static_cast<int>(samples.size()) / info_.channels;
        float** planes = vorbis_analysis_buffer(&analysis_, frames);
        for (int i = 0; i < std::ssize(samples); ++i) {
            planes[i % info_.channels][i / info_.channels] = samples[i];
        }
        vorbis_analysis_wrote(&analysis_, frames);
        while (vorbis_analysis_blockout(&analysis_, &block_) == 1) {
            ogg_packet packet{};
            vorbis_analysis(&block_, &packet);
            ogg_stream_packetin(&stream_, &packet);
            take_pages(ogg_stream_pageout);
        }
    }

    const std::string& bytes() const { return bytes_; }

private:
    void take_pages(int (*next_page)(ogg_stream_state*, ogg_page*)) {
        ogg_page page{};
        while (next_page(&stream_, &page) != 0) {
            bytes_.append(reinterpret_cast<const char*>(page.header), page.header_len);
            bytes_.append(reinterpret_cast<const char*>(page.body), page.body_len);
        }
    }

    Cleared<vorbis_info, vorbis_info_clear> info_;
    Cleared<vorbis_dsp_state, vorbis_dsp_clear> analysis_;
    Cleared<vorbis_block, vorbis_block_clear> block_;
    Cleared<ogg_stream_state, ogg_stream_clear> stream_;
    std::string bytes_;
};

} // namespace

void write_vorbis(const Encoding& sound, const std::filesystem::path& file) {
    Encoder encoder(sound);
    for (auto samples = sound.next(); !samples.empty(); samples = sound.next()) {
        encoder.add(samples);
    }
    encoder.add({});
    sdk::write_file(file, encoder.bytes());
}

} // namespace assetninja::audio
