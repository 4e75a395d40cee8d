// All that an image's name tells the builder. Nothing else of a path reaches a product, so an image that is moved or
// renamed is restored from the cache as long as these stay the same.
#pragma once

#include "builders/common/usage.hpp"

namespace assetninja::texture {

struct NameFacts {
    explicit NameFacts(const std::string& path) {
        const std::string stem = sdk::to_utf8(sdk::to_path(path).stem());
        const std::vector<std::string> words = art::split_words(stem);
        clue = art::read_name(stem);
        says_look_up_table = std::ranges::count(words, "lut") + std::ranges::count(words, "clut") > 0;
    }

    /// It differs wherever the facts do.
    std::string describe() const {
        const auto word_if = [](bool holds, const char* word) { return holds ? word : ""; };
        return (clue ? clue->word + word_if(clue->is_everyday, " everyday") + word_if(clue->is_directx, " directx")
                     : "") +
               word_if(says_look_up_table, " table");
    }

    std::optional<art::NameClue> clue;
    bool says_look_up_table = false;
};

} // namespace assetninja::texture
