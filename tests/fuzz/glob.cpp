// A path, and then patterns, one to a line. The path is refused unless they match it.
#include "tests/fuzz/fuzz.hpp"

#include <assetninja/glob.hpp>

#include <algorithm>

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    const std::string path = take_line(bytes);
    const std::vector<std::string> texts = split(bytes);
    const Patterns patterns(texts);
    const std::vector<size_t> places = patterns.find_all(path);
    require(patterns.matches(path) == (!places.empty() && !patterns.is_negated(places.back())), "the last decides");

    const bool is_plain = std::ranges::all_of(path + std::string(bytes), [](char c) { return c > 0; });
    for (size_t place = 0; place < texts.size() && is_plain; ++place) {
        require(Patterns({texts[place]}).find_all(path).empty() != std::ranges::binary_search(places, place),
                "the index finds what each pattern matches alone");
        const Glob glob(texts[place]);
        require(!glob.matches(path) || (path + '/').starts_with(glob.folder()), "a match is in the glob's folder");
    }
    if (!patterns.matches(path)) {
        throw Error("no match");
    }
}

} // namespace assetninja
