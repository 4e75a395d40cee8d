// Also built with ThreadSanitizer.

#include "tests/loader/rig.hpp"

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

namespace {

constexpr int last_build = 150;

Products products_of(int build) {
    const std::string text(2000, static_cast<char>(build));
    return {{"material", {text, {"layout", "texture " + std::to_string(build % 3)}}},
            {"layout", {text}},
            {"texture " + std::to_string(build % 3), {text}},
            {"extra", {text, {"layout"}}}};
}

/// What the main thread last handed to the workers.
struct Frame {
    Locked<Note> material;
    Locked<Note> layout;
    Handle<Note> extra;
};

} // namespace

TEST_CASE("assets reload without pause while workers hold locks") {
    Output output(products_of(0));
    std::vector<std::future<void>> jobs;
    ServerOptions options{.threads = 3};
    if (GENERATE(false, true)) {
        options.spawn = [&](const std::function<void()>& task) {
            jobs.push_back(std::async(std::launch::async, task));
        };
    }
    AssetServer server(options);
    REQUIRE(server.mount(output.folder));
    Assets<Note>& notes = server.add_loader<Note>("note", load_note);
    const Handle<Note> material = server.load<Note>("material");
    server.finish();

    std::mutex mutex;
    Frame shared;
    std::atomic<int> seen = 0;
    std::atomic<int> reads = 0;
    std::atomic<int> misfits = 0;
    const auto latest = [&] {
        const std::lock_guard guard(mutex);
        return shared;
    };
    const auto work = [&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            if (const Frame frame = latest(); frame.material) {
                const std::string first = frame.material->text;
                std::this_thread::sleep_for(std::chrono::microseconds(300));
                misfits += frame.material->text == first && frame.layout->text == first ? 0 : 1;
                ++reads;
            }
        }
    };
    const std::jthread workers[] = {std::jthread(work), std::jthread(work)};
    const std::jthread pipeline([&](const std::stop_token& stop) {
        for (int build = 1; build <= last_build; ++build) {
            while (seen < build - 3 && !stop.stop_requested()) { // so that it is ahead of the game, but not for good
                std::this_thread::sleep_for(std::chrono::microseconds(100));
            }
            output.products = products_of(build);
            output.build();
        }
    });

    for (int frame = 0; seen < last_build; ++frame) {
        REQUIRE(frame < 200'000);
        server.update();
        const Handle<Note> layout = notes.get(material)->dependencies.at(0);
        Frame next{notes.lock(material), notes.lock(layout),
                   frame % 5 < 2 ? server.load<Note>("extra") : Handle<Note>()};
        seen = static_cast<unsigned char>(next.material->text[0]);
        std::unique_lock guard(mutex);
        shared = std::move(next);
        guard.unlock();
        std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    CHECK(reads > 0);
    CHECK(misfits == 0);
}
