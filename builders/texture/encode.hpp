// One level, in the bytes of its format.
#pragma once

#include "builders/texture/blocks.hpp"
#include "builders/texture/texels.hpp"

#include <half.h>

namespace assetninja::texture {

template <typename Channel>
std::string encode_in_16_bits(const Picture<Channel>& picture, const Choice& choice) {
    const size_t size = choice.format.block_size;
    std::string bytes(picture.texels.size() * size, '\0');
    char* next = bytes.data();
    for (const Texel<Channel>& texel : picture.texels) {
        Texel<uint16_t> values{};
        std::ranges::transform(to_linear(texel, choice.is_color()), values.begin(), [&](float value) {
            return choice.format.encoding == Encoding::rgba16f ? Imath::half(value).bits() : to_unorm<uint16_t>(value);
        });
        next = std::copy_n(reinterpret_cast<const char*>(values.data()), size, next);
    }
    return bytes;
}

template <typename Channel>
std::string encode(const Picture<Channel>& picture, const Choice& choice, Quality quality) {
    if (choice.format.has_16_bits()) {
        return encode_in_16_bits(picture, choice);
    }
    const auto finish = [&](const Picture<uint8_t>& result) {
        return choice.format.encoding == Encoding::rgba8 ? std::string(result.bytes())
                                                         : compress(result, choice, quality);
    };
    if constexpr (std::is_same_v<Channel, uint8_t>) {
        if (choice.is_color() == choice.is_srgb()) {
            return finish(picture);
        }
    }
    Picture<uint8_t> result(picture.width, picture.height);
    std::ranges::transform(picture.texels, result.texels.begin(),
                           [from = choice.is_color(), to = choice.is_srgb()](const Texel<Channel>& texel) {
                               return to_8_bits(to_linear(texel, from), to);
                           });
    return finish(result);
}

} // namespace assetninja::texture
