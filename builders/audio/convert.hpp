#pragma once

#include "builders/audio/source.hpp"

namespace assetninja::audio {

/// Decodes the parts one after the other, at the rate and for the speakers of `to`. They must outlive the result.
Frames convert(std::span<const Part> parts, const Shape& to);

} // namespace assetninja::audio
