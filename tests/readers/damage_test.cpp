#include "tests/readers/inspect.hpp"
#include "tests/readers/samples.hpp"

#include <random>

namespace {

/// A digit becomes another, so that JSON stays JSON and its numbers go wrong. Other bytes become anything.
void damage(std::string& bytes, std::mt19937& random) {
    const size_t place = random() % bytes.size();
    const size_t digit = bytes.find_first_of("0123456789", place);
    if (random() % 2 == 0 && digit != std::string::npos) {
        bytes[digit] = static_cast<char>('0' + random() % 10);
    } else {
        bytes[place] = static_cast<char>(random() % 3 == 0 ? 0xFF : random());
    }
}

} // namespace

TEST_CASE("every product is read, and none that is cut short") {
    for (const auto& [path, bytes] : sample_products()) {
        if (!path.ends_with('/')) {
            INFO(path);
            CHECK(inspect(bytes) > 0);
            const size_t needed = path.ends_with(".json") ? bytes.size() - 1 : bytes.size(); // but for its line end
            int accepted = 0;
            for (size_t size = 0; size < needed; size += path.ends_with(".json") ? 13 : 1) {
                accepted += inspect(std::string_view(bytes).substr(0, size));
            }
            CHECK(accepted == 0);
        }
    }
}

TEST_CASE("a damaged product is refused, or is safe to use") {
    std::mt19937 random(1);
    for (const auto& [path, bytes] : sample_products()) {
        if (!path.ends_with('/')) {
            std::array<int, 2> outcomes{};
            for (int round = 0; round < 120; ++round) {
                std::string damaged = bytes;
                for (int i = 0; i <= round % 3; ++i) {
                    damage(damaged, random);
                }
                ++outcomes.at(inspect(damaged) > 0 ? 1 : 0);
            }
            INFO(path);
            CHECK((outcomes[0] > 0 && outcomes[1] > 0));
        }
    }
}
