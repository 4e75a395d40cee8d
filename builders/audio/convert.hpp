#pragma once

#include "builders/audio/sound.hpp"

namespace assetninja::audio {

/// `frames` at the rate of `to`, and with its channels in its codec's order.
Frames convert(Frames frames, Shape from, Shape to);

} // namespace assetninja::audio
