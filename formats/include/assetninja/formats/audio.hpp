// The audio builder's products, which are standard files. Each has SubId 0.
#pragma once

#include <string_view>

namespace assetninja::formats {

inline constexpr std::string_view vorbis_product_type = "audio_vorbis"; ///< Vorbis in Ogg.
inline constexpr std::string_view opus_product_type = "audio_opus";     ///< Opus in Ogg.
inline constexpr std::string_view pcm_product_type = "audio_pcm";       ///< 16-bit WAV.

} // namespace assetninja::formats
