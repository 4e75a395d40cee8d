// Reads the products that have the encoding of formats/binary.hpp.
#pragma once

#include "bytes.hpp"

#include <assetninja/formats/binary.hpp>

namespace assetninja::readers {

template <class Product>
Read<Product> read_binary(ByteView bytes) {
    if (std::optional<Product> product = formats::decode<Product>(bytes)) {
        return std::move(*product);
    }
    const std::string type(Product::product_type);
    return ReadError{as_text(bytes).starts_with(Product::magic)
                         ? "the " + type + " is damaged, or of another release"
                         : (type.starts_with('a') ? "this is not an " : "this is not a ") + type};
}

} // namespace assetninja::readers
