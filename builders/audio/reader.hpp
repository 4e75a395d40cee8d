#pragma once

#include "builders/audio/sound.hpp"

#include <assetninja/builder.hpp>

#include <sndfile.h>

#include <memory>
#include <vector>

namespace assetninja::audio {

using SoundFile = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

/// Decodes a piece at a time. It goes by the bytes, whatever the file's name says.
class Reader {
public:
    explicit Reader(const std::filesystem::path& file);

    Shape shape() const;

    /// Refuses a WAV or Ogg file that is cut short, of which the decoder would just read what there is.
    void check_whole() const;

    /// Refuses a WAV file whose header says that it has no samples though it has, and warns of any others that its
    /// header leaves out.
    void check_finalised(sdk::Request& request) const;

    bool has_loops() const;

    /// See Frames.
    std::span<const float> next();

private:
    std::filesystem::path file_;
    SF_INFO info_{};
    SoundFile sound_{nullptr, sf_close};
    sf_count_t frames_read_ = 0;
    std::vector<float> samples_;
};

} // namespace assetninja::audio
