// Stands in for libFuzzer: gives a target each file of a folder.
#include "tests/fuzz/fuzz.hpp"

#include <iostream>

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): an exception is a finding
    using namespace assetninja;
    fuzz::require(argc == 2 && !std::filesystem::is_empty(argv[1]), "the argument is a folder of seeds");
    int failures = 0;
    for (const std::filesystem::directory_entry& file : std::filesystem::directory_iterator(argv[1])) {
        const std::string name = file.path().filename();
        std::cout << name << ": " << std::flush;
        const std::optional<std::string> refusal = fuzz::try_input(sdk::read_file(file));
        const bool is_wrong = name.starts_with(refusal ? "good" : "bad");
        std::cout << (is_wrong ? "WRONGLY " : "") << (refusal ? "refused: " + *refusal : "accepted") << '\n';
        failures += is_wrong ? 1 : 0;
    }
    return failures == 0 ? 0 : 1;
}
