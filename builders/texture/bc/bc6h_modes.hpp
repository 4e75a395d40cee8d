// The modes of BC6H that the encoder uses, as the Khronos Data Format Specification defines them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace assetninja::texture::bc {

/// Some neighbouring bits of one channel of one end.
struct Bc6hField {
    uint8_t channel = 0;
    uint8_t end = 0;
    uint8_t lowest = 0;
    uint8_t count = 0;
};

struct Bc6hMode {
    /// `layout` has the fields in the order in which they are stored. Each is a channel, an end from w to z, and the
    /// lowest and highest bit as hexadecimal digits.
    constexpr Bc6hMode(uint32_t mode_code, int end_bits, int difference_bits, std::string_view layout)
        : code(mode_code), bits(end_bits), delta_bits(difference_bits) {
        const auto digit = [](char c) { return static_cast<uint8_t>(c <= '9' ? c - '0' : c - 'a' + 10); };
        for (size_t at = 0; at < layout.size(); at += 5) {
            fields[size++] = {static_cast<uint8_t>(std::string_view("rgb").find(layout[at])),
                              static_cast<uint8_t>(layout[at + 1] - 'w'), digit(layout[at + 2]),
                              static_cast<uint8_t>(digit(layout[at + 3]) - digit(layout[at + 2]) + 1)};
        }
    }

    uint32_t code;
    int bits;
    int delta_bits; ///< Unless it is 0, the ends after the first are stored as differences from that.
    std::array<Bc6hField, 24> fields{};
    size_t size = 0;
};

/// Both lists go from the coarsest ends, which may lie anywhere, to the finest, which must lie closest together.
inline constexpr std::array bc6h_modes_of_one_line{
    Bc6hMode(0x03, 10, 0, "rw09 gw09 bw09 rx09 gx09 bx09"),
    Bc6hMode(0x07, 11, 9, "rw09 gw09 bw09 rx08 rwaa gx08 gwaa bx08 bwaa"),
    Bc6hMode(0x0B, 12, 8, "rw09 gw09 bw09 rx07 rwbb rwaa gx07 gwbb gwaa bx07 bwbb bwaa"),
    Bc6hMode(0x0F, 16, 4,
             "rw09 gw09 bw09 rx03 rwff rwee rwdd rwcc rwbb rwaa gx03 gwff gwee gwdd gwcc gwbb gwaa "
             "bx03 bwff bwee bwdd bwcc bwbb bwaa"),
};

inline constexpr std::array bc6h_modes_of_two_lines{
    Bc6hMode(0x1E, 6, 0,
             "rw05 gz44 bz01 by44 gw05 gy55 by55 bz22 gy44 bw05 gz55 bz33 bz55 bz44 "
             "rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05"),
    Bc6hMode(0x01, 7, 6,
             "gy55 gz45 rw06 bz01 by44 gw06 by55 bz22 gy44 bw06 bz33 bz55 bz44 "
             "rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05"),
    Bc6hMode(0x0E, 9, 5,
             "rw08 by44 gw08 gy44 bw08 bz44 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 bz33"),
    Bc6hMode(0x00, 10, 5,
             "gy44 by44 bz44 rw09 gw09 bw09 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 bz33"),
};

} // namespace assetninja::texture::bc
