#include <assetninja/readers/transform.hpp>

#include <cstddef>

namespace assetninja::readers {

Matrix Transform::matrix() const {
    const auto [x, y, z, w] = rotation;
    const Vector axes[]{{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                        {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                        {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
    Matrix result = identity;
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            result[4 * column + row] = axes[column][row] * scale[column];
        }
        result[12 + row] = translation[row];
    }
    return result;
}

Matrix multiply(const Matrix& left, const Matrix& right) {
    Matrix product{};
    for (std::size_t column = 0; column < 4; ++column) {
        for (std::size_t row = 0; row < 4; ++row) {
            for (std::size_t i = 0; i < 4; ++i) {
                product[4 * column + row] += left[4 * i + row] * right[4 * column + i];
            }
        }
    }
    return product;
}

} // namespace assetninja::readers
