// What all the readers of stock products share.
//
// A reader takes a product's bytes and returns a description with views into them, so the bytes must outlive it.
// Every view lies inside the bytes, or inside what the description has unpacked from them, and every index inside its
// list.
#pragma once

#include <assetninja/assets/result.hpp>

#include <cstddef>
#include <span>
#include <string>

namespace assetninja::readers {

using ByteView = std::span<const std::byte>;

struct ReadError {
    std::string message; ///< The cause, without the product's name.
};

template <class Value>
using Read = Result<Value, ReadError>;

} // namespace assetninja::readers
