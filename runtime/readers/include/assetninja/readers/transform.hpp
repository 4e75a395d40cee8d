#pragma once

#include <array>

namespace assetninja::readers {

using Vector = std::array<float, 3>;

/// Column by column, as in glTF and GLSL.
using Matrix = std::array<float, 16>;

inline constexpr Matrix identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// It scales, then rotates, then translates.
struct Transform {
    Vector translation{};
    std::array<float, 4> rotation{0, 0, 0, 1}; ///< A unit quaternion: x, y, z and w.
    Vector scale{1, 1, 1};

    Matrix matrix() const;
};

Matrix multiply(const Matrix& left, const Matrix& right);

} // namespace assetninja::readers
