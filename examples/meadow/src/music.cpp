#include "music.hpp"

MusicPlayer::MusicPlayer(assetninja::Locked<Music> music) : music_(std::move(music)) {
    const SDL_AudioSpec format{.freq = music_->rate,
                               .format = AUDIO_S16SYS,
                               .channels = static_cast<Uint8>(music_->channels),
                               .samples = 1024,
                               .callback = fill,
                               .userdata = this};
    device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
    SDL_PauseAudioDevice(device_, 0);
}

MusicPlayer::~MusicPlayer() {
    SDL_CloseAudioDevice(device_);
}

void MusicPlayer::fill(void* self, Uint8* bytes, int size) {
    auto& player = *static_cast<MusicPlayer*>(self);
    const Music& music = *player.music_;
    for (short& sample : std::span(reinterpret_cast<short*>(bytes), size / sizeof(short))) {
        sample = music.samples[player.position_++];
        if (player.position_ == music.loop_end) {
            player.position_ = music.loop_start;
        }
    }
}
