#pragma once

#include <random>
#include <string>

/// `bytes` with a few changed at random: to any value, or to the numbers that bounds checks tend to miss.
inline std::string damaged(std::string bytes, std::mt19937& random) {
    for (auto edits = 1 + random() % 4; edits > 0; --edits) {
        const std::size_t place = random() % bytes.size();
        if (random() % 2 == 0) {
            bytes[place] = static_cast<char>(random());
        } else {
            const std::size_t count = std::min<std::size_t>(1 + random() % 8, bytes.size() - place);
            bytes.replace(place, count, count, "\x00\xff\x7f\x80"[random() % 4]);
        }
    }
    return bytes;
}
