// Machines share their products, so each instruction set that this one has must give the bytes that every other does.
#include "builders/texture/bc/targets.hpp"

#include "builders/texture/bc/encoders.hpp"
#include "tests/support/catch.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <bit>
#include <random>

using namespace assetninja::texture;

namespace {

constexpr size_t blocks = 1024;

template <typename Channel>
using Rows = std::array<std::vector<std::array<Channel, 4>>, 4>;

/// Neighbouring blocks are unlike: flat, shaded, noisy or split, and opaque, clear or neither. The standard fixes the
/// numbers of the generator, though not those of its distributions.
Rows<uint8_t> make_blocks() {
    std::mt19937 random(1);
    const auto below = [&](uint32_t end) { return static_cast<int>(random() % end); };
    Rows<uint8_t> rows;
    for (size_t block = 0; block < blocks; ++block) {
        const int noise = 1 << below(8);
        const int slope = below(3) * below(20);
        const int edge = below(12);
        const int alpha = below(4);
        const std::array colors{random(), random()};
        for (int i = 0; i < 16; ++i) {
            std::array<uint8_t, 4>& texel = rows[i / 4].emplace_back();
            for (size_t c = 0; c < 4; ++c) {
                const auto base = static_cast<int>(colors[i / 4 + i % 4 > edge ? 1 : 0] >> (8 * c) & 255);
                texel[c] = std::clamp(base + slope * (i % 4 - 2) + below(noise) - noise / 2, 0, 255);
            }
            texel[3] = alpha < 2 ? 255 : alpha == 2 && texel[3] < 128 ? 0 : texel[3];
        }
    }
    return rows;
}

/// The values run from about 2^-17 to 2^15, and some are 0 or negative.
Rows<float> as_light(const Rows<uint8_t>& rows) {
    Rows<float> light;
    for (size_t y = 0; y < 4; ++y) {
        for (const auto& texel : rows[y]) {
            std::ranges::transform(texel, light[y].emplace_back().begin(), [](uint32_t value) {
                return value < 2 ? -static_cast<float>(value) : std::bit_cast<float>((110U << 23U) + (value << 20U));
            });
        }
    }
    return light;
}

/// Returns a digest of the blocks at all the qualities.
template <typename Channel>
uint32_t check_every_set(bc::Encoder<Channel> encode, const Rows<Channel>& rows) {
    std::vector<uint32_t> digests;
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        uint32_t digest = 0;
        for (const Quality quality : {Quality::fastest, Quality::fast, Quality::medium, Quality::thorough}) {
            std::vector<uint32_t> words(4 * blocks);
            encode({{rows[0].data(), rows[1].data(), rows[2].data(), rows[3].data()}, blocks}, quality,
                   reinterpret_cast<uint8_t*>(words.data()));
            for (const uint32_t word : words) {
                digest = std::rotl(digest ^ word, 5) * 0x01000193U;
            }
        }
        digests.push_back(digest);
        INFO(hwy::TargetName(target));
        CHECK(digest == digests.front());
    }
    hwy::SetSupportedTargetsForTest(0);
    return digests.at(0);
}

} // namespace

// The digests carry the comparison over to other processors and compilers. A change to an encoder changes its digest.
TEST_CASE("the encoders give the same bytes on every instruction set") {
    const Rows<uint8_t> rows = make_blocks();
    CHECK(check_every_set(bc::encode_bc1, rows) == 0xAF78C255U);
    CHECK(check_every_set(bc::measure_bc1, rows) == 0x1EDA969CU);
    CHECK(check_every_set(bc::encode_bc3, rows) == 0xA45F5D4CU);
    CHECK(check_every_set(bc::encode_bc4, rows) == 0x82A10B02U);
    CHECK(check_every_set(bc::encode_bc5, rows) == 0x56AD4698U);
    CHECK(check_every_set(bc::encode_bc6h, as_light(rows)) == 0x1C9EAA5FU);
    CHECK(check_every_set(bc::encode_bc7, rows) == 0x345EF039U);
}
