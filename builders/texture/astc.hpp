#pragma once

#include "builders/texture/bc/encoders.hpp"
#include "builders/texture/image.hpp"

#include <compare>

namespace assetninja::texture {

struct AstcKind {
    uint32_t side;
    bool is_srgb;
    Quality quality;

    auto operator<=>(const AstcKind&) const = default;
};

/// Encodes the rows of blocks from `first` to before `end`. Several threads may call it at once.
void encode_astc(const Picture<uint8_t>& picture, size_t first, size_t end, AstcKind kind, uint8_t* bytes);

} // namespace assetninja::texture
