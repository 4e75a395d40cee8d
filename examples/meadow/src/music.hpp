#pragma once

#include "loaders.hpp"

#include <SDL.h>

/// Plays music from its start, and then its loop for ever. The game goes on in silence if there is no audio device.
class MusicPlayer {
public:
    /// The lock keeps the samples alive for the audio thread, even after a reload has replaced them.
    explicit MusicPlayer(assetninja::Locked<Music> music);
    MusicPlayer(const MusicPlayer&) = delete;
    ~MusicPlayer();

private:
    static void fill(void* self, Uint8* bytes, int size);

    assetninja::Locked<Music> music_;
    std::size_t position_ = 0;
    SDL_AudioDeviceID device_ = 0;
};
