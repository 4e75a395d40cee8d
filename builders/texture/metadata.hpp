// What a file says about how to show its texels.
#pragma once

#include "builders/texture/image.hpp"
#include "builders/texture/workers.hpp"

#include <optional>
#include <string>

namespace assetninja::texture {

/// The x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;

struct Metadata {
    int orientation = 1; ///< This is EXIF's number.
    std::string profile; ///< An ICC profile overrides the next two.
    std::optional<double> gamma;
    std::optional<Chromaticities> chromaticities;
    bool is_premultiplied = false;
};

/// Returns 1, which is upright, if the block is damaged or does not tell.
int orientation_in_exif(std::string_view exif);

/// Turns and mirrors an image so that it is upright.
void orient(Image& image, int orientation);

/// Converts integers to sRGB, and floats to linear light with its primaries. An image that has those already stays
/// exact. Returns false, and changes nothing, if the metadata makes no sense.
bool convert_to_srgb(Image& image, const Metadata& metadata, Workers& workers);

/// Makes opaque sRGB of a picture whose four channels are inks. Without a usable profile, the inks count as ideal.
void convert_cmyk(Picture<uint8_t>& picture, const std::string& profile, bool is_inverted);

} // namespace assetninja::texture
