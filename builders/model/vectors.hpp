#pragma once

#include <assimp/types.h>

#include <cmath>

namespace assetninja::model {

/// `*` is the dot product, and `^` the cross product.
using Vector = aiVector3t<float>;

inline Vector unit_or(const Vector& vector, const Vector& otherwise) {
    const float length = vector.Length();
    return length > 1e-18F && std::isfinite(length) ? vector / length : otherwise;
}

} // namespace assetninja::model
