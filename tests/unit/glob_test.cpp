#include "tests/support/catch.hpp"

#include <assetninja/glob.hpp>

#include <fnmatch.h>

#include <random>

using assetninja::Glob;
using assetninja::Patterns;

TEST_CASE("a glob matches whole paths") {
    const auto [pattern, path, matches] = GENERATE(table<std::string, std::string, bool>({
        {"*.png", "a.png", true}, {"*.png", "d/a.png", false}, {"d/*", "d/a", true},      {"d/*", "d", false},
        {"**/a", "a", true},      {"**/a", "x/y/a", true},     {"**/a", "xa", false},     {"d/**", "d/x/y", true},
        {"d/**", "d", false},     {"a/**/b", "a/b", true},     {"a/**/b", "a/x/b", true}, {"a**b", "a/b", false},
        {"?.txt", "é.txt", true}, {"[à-ü]", "é", true},        {"[!a]", "a", false},      {"[]]", "]", true},
        {"[a", "[a", true},       {"\\*", "*", true},          {"\\*", "a", false},       {"a?b", "a/b", false},
    }));
    CAPTURE(pattern, path);
    CHECK(Glob(pattern).matches(path) == matches);
}

TEST_CASE("a glob without ** agrees with fnmatch") {
    std::mt19937 random(1);
    const auto random_path = [&](const std::vector<std::string>& parts) {
        std::string text = parts[random() % parts.size()];
        for (size_t length = random() % 5; length > 0; --length) {
            text += (random() % 4 == 0 ? "/" : "") + parts[random() % parts.size()];
        }
        return text;
    };
    int matched = 0;
    for (int i = 0; i < 50000; ++i) {
        const std::string pattern = random_path({"a", "b", "*", "?", "[ab]", "[!a]", "\\*"});
        const std::string path = random_path({"a", "b", "*"});
        if (pattern.find("**") == std::string::npos) {
            CAPTURE(pattern, path);
            const bool expected = fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME) == 0;
            REQUIRE(Glob(pattern).matches(path) == expected);
            REQUIRE(Glob(Glob::escape(path)).matches(path));
            matched += expected ? 1 : 0;
        }
    }
    CHECK(matched > 1000);
}

TEST_CASE("many stars do not take exponential time") {
    std::string pattern;
    for (int i = 0; i < 40; ++i) {
        pattern += "*a";
    }
    CHECK_FALSE(Glob(pattern + "b*").matches(std::string(250, 'a')));
}

TEST_CASE("patterns follow .gitignore") {
    const Patterns patterns({"*.log", "!keep.log", "/top", "cache/", "a/b"});
    for (const char* path : {"x.log", "d/x.log", "x.log/inside", "top", "top/x", "d/cache/x", "a/b/c"}) {
        CHECK(patterns.matches(path));
    }
    for (const char* path : {"keep.log", "d/keep.log", "d/top", "cache", "d/a/b", "log"}) {
        CHECK_FALSE(patterns.matches(path));
    }
    CHECK(patterns.matches("cache", /*is_folder=*/true));
    CHECK_FALSE(Patterns({"*.log"}, Patterns::Extensions::of_files).matches("x.log/inside"));
}

TEST_CASE("a long list of patterns matches as each of them does alone") {
    std::mt19937 random(2);
    const auto random_text = [&](const std::vector<std::string>& parts) {
        std::string text;
        for (size_t length = 1 + random() % 5; length > 0; --length) {
            text += parts[random() % parts.size()];
        }
        return text;
    };
    std::vector<std::string> texts(300);
    std::vector<Patterns> alone;
    for (std::string& text : texts) {
        text = random_text({"ab", "ba", "a", "/", "/", "*", "**/", "?", "[ab]", "[", "]", "\\*", "\\a"});
        alone.emplace_back(std::vector{text});
    }
    const Patterns all(texts);
    for (int i = 0; i < 3000; ++i) {
        const std::string path = random_text({"ab", "ba", "a", "a/b", "b/a", "*", "["});
        std::vector<size_t> expected;
        for (size_t place = 0; place < alone.size(); ++place) {
            if (alone[place].matches(path)) {
                expected.push_back(place);
            }
        }
        CAPTURE(path);
        REQUIRE(all.find_all(path) == expected);
    }
}
