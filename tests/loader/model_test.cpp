// Random builds, failures, loads and drops, with each step of a build and each task at a random moment.

#include "tests/loader/rig.hpp"

#include <random>

namespace {

constexpr unsigned product_count = 9;

/// A product's text is its own version, such as "3.17", and then those of the dependencies that it was built for.
std::string version_in(const std::string& text) {
    return text.substr(0, text.find(' ') + 1);
}

class Play {
public:
    explicit Play(unsigned seed) : random_(seed) {}

    void step() {
        const unsigned number = pick(product_count);
        switch (pick(8)) {
        case 0:
            edit();
            output_.write_products();
            break;
        case 1:
            output_.write_catalog();
            break;
        case 2:
            held_[number] = pick(3) == 0 ? Handle<Note>() : game_.load<Note>(std::to_string(number));
            break;
        case 3:
        case 4:
            game_.update();
            check_that_assets_fit();
            break;
        default:
            for (unsigned count = pick(4); count > 0 && !game_.tasks.empty(); --count) {
                game_.run_task(pick(game_.tasks.size()));
            }
        }
    }

    void check_after_a_good_build() {
        build(/*may_fail=*/false);
        output_.build();
        game_.reload();
        check_that_assets_fit();
        for (const auto& [number, handle] : held_) {
            if (handle) {
                REQUIRE(game_.error(handle).empty());
                REQUIRE(game_.state(handle) == LoadState::Loaded);
                REQUIRE(game_.text(handle) == output_.products.at(std::to_string(number)).bytes);
            }
        }
    }

    void check_that_all_unloads() {
        held_.clear();
        for (unsigned level = 0; level <= product_count; ++level) {
            game_.update();
        }
        REQUIRE(game_.notes.empty());
    }

private:
    unsigned pick(std::size_t count) { return static_cast<unsigned>(random_() % count); }

    void edit() {
        Source& source = sources_[pick(product_count)];
        source.version = ++edits_;
        source.needs = pick(2) == 0 ? source.needs : pick(1U << product_count) & pick(1U << product_count);
        build(/*may_fail=*/true);
    }

    void build(bool may_fail) {
        for (unsigned number = 0; number < product_count; ++number) {
            const std::string path = std::to_string(number);
            const unsigned fate = may_fail ? pick(30) : 30;
            if (fate == 0) {
                output_.products.erase(path);
            } else if (fate == 1) {
                output_.products[path] = {"bad"};
            } else if (fate <= 3 && output_.products.contains(path)) {
                output_.products[path].failed = true;
            } else {
                output_.products[path] = make(number);
            }
        }
    }

    Made make(unsigned number) {
        Made made{std::to_string(number) + "." + std::to_string(sources_[number].version) + " "};
        for (unsigned other = 0; other < number; ++other) {
            const auto found = output_.products.find(std::to_string(other));
            if ((sources_[number].needs >> other & 1U) != 0 && found != output_.products.end()) {
                made.dependencies.push_back(found->first);
                made.bytes += "for " + version_in(found->second.bytes);
            }
        }
        return made;
    }

    void check_that_assets_fit() {
        for (const auto [id, note] : game_.notes.items()) {
            const Handle<Note> handle = game_.notes.handle(id);
            for (const Handle<Note>& dependency : note.dependencies) {
                if (const Note* other = game_.get(dependency)) {
                    REQUIRE_THAT(note.text, contains("for " + version_in(other->text)));
                } else {
                    REQUIRE(game_.state(handle) == LoadState::Incomplete);
                }
            }
        }
    }

    struct Source {
        unsigned version = 0;
        unsigned needs = 0x15; ///< A bit for each product.
    };

    std::mt19937 random_;
    std::map<unsigned, Source> sources_;
    unsigned edits_ = 0;
    Output output_;
    Game game_{output_.folder};
    std::map<unsigned, Handle<Note>> held_;
};

} // namespace

TEST_CASE("whatever happens when, an asset meets only the dependencies that it was built for") {
    const char* const seeds = std::getenv("ASSETNINJA_TEST_SEEDS");
    for (unsigned seed = 0; seed < (seeds ? std::stoul(seeds) : 30); ++seed) {
        CAPTURE(seed);
        Play play(seed);
        for (int step = 1; step <= 600; ++step) {
            CAPTURE(step);
            play.step();
            if (step % 100 == 0) {
                play.check_after_a_good_build();
            }
        }
        play.check_that_all_unloads();
    }
}
