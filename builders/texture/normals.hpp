// What the texels of a normal map say of its kind, and how its mips stay directions.
#pragma once

#include "builders/texture/texels.hpp"

#include <optional>

namespace assetninja::texture {

/// A map of two channels has just x and y, and fills blue with 0 or 1. This is that value.
std::optional<float> filler_of_blue(const Image& image);

/// The counts of a sample of an image's texels.
struct Directions {
    int used = 0;     ///< These are neither black nor clear, as the unused parts of an atlas may be.
    int unit = 0;     ///< These are roughly unit vectors.
    int precise = 0;  ///< These are unit vectors but for their rounding.
    int backward = 0; ///< These are roughly unit vectors, with a negative z.
    float lean = 0;   ///< This is the length of the x and y of the unit vectors' mean.
    float share_used = 0;
    bool has_two_channels = false;

    /// Whether they bear out a name that leaves no doubt.
    bool are_plausible() const { return unit * 4 >= used; }

    /// Whether they bear out a name that a picture could have too. Light grey and sky blue are unit vectors, but only
    /// roughly, and they lean to one side.
    bool are_likely() const;

    /// Whether they are enough to go by without a name.
    bool are_surely_normals() const;

    /// It is needed in object space. A few that point backward are just the blurred edges of an atlas.
    bool need_sign_of_z() const { return backward * 50 > unit; }
};

/// Only an image that is said to be a normal map may be taken for one of two channels.
Directions survey_directions(const Image& image, bool is_said_to_be_normals);

/// Gives a map of two channels its z, without which a mean of its texels has no length to restore.
Image with_z(Image image, Workers& workers);

/// Makes unit vectors of means. With a `filler`, that replaces z afterwards.
void renormalise(Image& image, std::optional<float> filler, Workers& workers);

} // namespace assetninja::texture
