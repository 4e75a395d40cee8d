#pragma once

#include "builders/texture/image.hpp"

#include <algorithm>

namespace assetninja::texture {

/// One row of a picture's blocks. The rows are counted through all its slices.
template <typename Channel>
class BlockRow {
public:
    BlockRow(const Picture<Channel>& picture, size_t side, size_t number) : picture_(picture) {
        const size_t rows_in_slice = (picture.height + side - 1) / side;
        top_of_slice_ = number / rows_in_slice * picture.height;
        top_ = number % rows_in_slice * side;
    }

    /// A block that reaches past the bottom repeats the last row.
    const Texel<Channel>* row(size_t y) const {
        return picture_.row(top_of_slice_ + std::min<size_t>(top_ + y, picture_.height - 1));
    }

    /// Copies a part of a row. Past the right edge, the last texel repeats.
    void copy(size_t y, size_t left, size_t count, Texel<Channel>* to) const {
        const size_t inside = std::min(count, picture_.width - left);
        std::fill_n(std::copy_n(row(y) + left, inside, to), count - inside, row(y)[picture_.width - 1]);
    }

private:
    const Picture<Channel>& picture_;
    size_t top_of_slice_;
    size_t top_;
};

} // namespace assetninja::texture
