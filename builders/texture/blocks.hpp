// Turns the texels of a level into the bytes of its format.
#pragma once

#include "builders/texture/choice.hpp"

namespace assetninja::texture {

/// How many bytes `encode` gives.
size_t encoded_size(const Image& level, const Format& format);

/// Hands the bytes to `take` in order, a piece at a time, so that they are never all in memory.
void encode(const Image& level, const Choice& choice, Quality quality, Workers& workers,
            const std::function<void(std::string_view)>& take);

/// Whether BC1 gives a level a PSNR of 38 dB.
bool is_good_in_bc1(const Image& level, Quality quality, Workers& workers);

} // namespace assetninja::texture
