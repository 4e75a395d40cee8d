#include <engine_assets/embedded.hpp>
#include <game_assets/folder.hpp>
#include <game_assets/ids.hpp>
#include <lives.hpp>

#include <fstream>
#include <iostream>

int level();

namespace {

void print(assetninja::ProductId<"file"> file) {
    std::cout << std::ifstream(game_assets::folder() / file.path).rdbuf() << ' ';
}

} // namespace

int main() {
    print(game_assets::id<"note.txt">);
    print(game_assets::id<"made.txt">);
    std::cout << std::ifstream(game_assets::folder() / game_assets::id<"title.loud">.path).rdbuf() << ' '
              << reinterpret_cast<const char*>(engine_assets::embedded().find("logo.txt")->data()) << ' ' << number
              << ' ' << level();
}
