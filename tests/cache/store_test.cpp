// The cache library by itself.

#include "cache/cache.hpp"
#include "cache/housekeeping.hpp"
#include "cache/shared_folder.hpp"
#include "core/atomic_file.hpp"
#include "core/folder.hpp"
#include "core/parallel.hpp"
#include "tests/support/project.hpp"

#include <random>
#include <semaphore>

using namespace assetninja;
using namespace std::chrono_literals;

namespace {

std::string noise(size_t size) {
    std::mt19937 numbers(size);
    std::string bytes(size, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(numbers()); });
    return bytes;
}

/// Each call opens and closes the cache, as a build does.
class TestStore {
public:
    void add(const std::string& key, const std::string& bytes, const Candidate& candidate = {}, Hash digest = {}) {
        const TemporaryFolder work(scratch_.path() + "/work-");
        const std::string file = work.path() + "/output";
        write_file(file, bytes);
        const Result result{"", {{"output", hash_bytes(bytes), bytes.size()}}};
        open().add(hash_bytes(key), {candidate, digest, result}, {&file, 1});
    }

    std::optional<std::string> find(const std::string& key, const std::map<std::string, Hash>& files = {}) {
        const TemporaryFolder work(scratch_.path() + "/work-");
        const std::string file = work.path() + "/output";
        Cache cache = open();
        const auto finding = cache.find({hash_bytes(key), [&](const Candidate& c) { return files.at(c.names.at(0)); }});
        const bool is_hit = finding && cache.extract(finding->result.outputs.at(0), file);
        return is_hit ? std::optional(read_file(file)) : std::nullopt;
    }

    CacheLayout layout() const { return CacheLayout(settings.folder); }

private:
    Cache open() {
        return {settings, [this](const std::string& warning) {
                    const std::scoped_lock lock(mutex_);
                    warnings += warning + "\n";
                }};
    }

    std::mutex mutex_;
    TemporaryFolder scratch_{fs::temp_directory_path() / "assetninja-test-"};

public:
    CacheSettings settings{.folder = scratch_.path() + "/cache"};
    std::string warnings;
};

} // namespace

TEST_CASE("bytes of any size come back, and take less room only if they compress") {
    TestStore store;
    for (const size_t size : {0, 1, 131072, 262144, 1000003}) {
        for (const std::string& bytes : {noise(size), std::string(size, 'a')}) {
            store.add("key", bytes);
            CHECK((store.find("key") == bytes));
        }
    }
    CHECK(fs::file_size(store.layout().blob(hash_bytes(std::string(1000003, 'a')))) < 1000);
    CHECK(fs::file_size(store.layout().blob(hash_bytes(noise(1000003)))) < 1000003 + 100);
}

TEST_CASE("a key leads to the candidate whose files are as they were") {
    TestStore store;
    const Hash first = hash_bytes("first");
    const Hash second = hash_bytes("second");
    store.add("key", "with the first a", {{"a"}}, first);
    store.add("key", "with the second a", {{"a"}}, second);
    store.add("key", "with the first b", {{"b"}}, first);

    CHECK(store.find("key", {{"a", first}, {"b", second}}) == "with the first a");
    CHECK(store.find("key", {{"a", second}, {"b", second}}) == "with the second a");
    CHECK(store.find("key", {{"a", Hash()}, {"b", first}}) == "with the first b");
    CHECK_FALSE(store.find("key", {{"a", Hash()}, {"b", second}}));
}

TEST_CASE("no cut and no changed byte of an entry or a blob gives wrong bytes") {
    TestStore store;
    const std::string bytes = "some text, some text, some text, some text";
    store.add("key", bytes);
    const std::string file = GENERATE(true, false) ? store.layout().entry(hash_bytes("key")) //
                                                   : store.layout().blob(hash_bytes(bytes));
    const std::string whole = read_file(file);
    for (size_t i = 0; i < whole.size(); ++i) {
        write_file(file, whole.substr(0, i));
        CHECK_FALSE(store.find("key"));
        write_file(file, std::string(whole).replace(i, 1, 1, static_cast<char>(whole[i] ^ 0x11)));
        CHECK(store.find("key").value_or(bytes) == bytes); // a frame has bits that mean nothing
    }
}

TEST_CASE("an entry under another key is a miss") {
    TestStore store;
    store.add("key", "bytes");
    write_bytes(store.layout().entry(hash_bytes("other")), read_file(store.layout().entry(hash_bytes("key"))));
    CHECK_FALSE(store.find("other"));
}

TEST_CASE("a full cache drops what was used least recently") {
    TestStore store;
    store.settings.max_bytes = 400'000;
    store.add("old but used", noise(100'000));
    store.add("unused", noise(100'001));
    store.add("newer", noise(100'002));
    REQUIRE(store.find("old but used"));
    for (const std::string& file :
         {store.layout().entry(hash_bytes("newer")), store.layout().blob(hash_bytes(noise(100'002)))}) {
        fs::last_write_time(file, fs::last_write_time(file) + 1s); // the file clock may not have ticked
    }

    store.add("newest", noise(100'003));
    CHECK(measure_cache(store.layout()).bytes <= 400'000);
    CHECK_FALSE(store.find("unused"));
    CHECK(store.find("old but used"));
    CHECK(store.find("newer"));
}

TEST_CASE("a lost or garbled ledger does not lift the limit") {
    TestStore store;
    store.add("first", noise(100'000));
    GENERATE(true, false) ? remove_file(store.layout().ledger()) : write_file(store.layout().ledger(), "1\nx\n");
    store.settings.max_bytes = 50'000;
    store.add("second", "small");
    CHECK(measure_cache(store.layout()).bytes <= 50'000);
}

TEST_CASE("a trim spares the draft of a running build, and removes that of a killed one") {
    const TestStore store;
    const std::string abandoned = store.layout().blob(hash_bytes("a")) + ".0123456789abcdef.part";
    write_bytes(abandoned, "half");
    fs::last_write_time(abandoned, fs::last_write_time(abandoned) - 2h);
    const std::string blob = store.layout().blob(hash_bytes("b"));
    AtomicFile draft(blob);
    draft.write("whole");

    trim_cache(store.layout(), 0);
    draft.commit();
    CHECK(read_file(blob) == "whole");
    CHECK_FALSE(fs::exists(abandoned));
}

TEST_CASE("builds that add, read and evict at once see right bytes or a miss") {
    TestStore store;
    store.settings.max_bytes = 100'000;
    std::atomic<int> hits = 0;
    std::atomic<int> wrong = 0;
    parallel_for(400, 8, [&](size_t i) {
        const std::string bytes = noise(10'000 + i % 10);
        store.add(std::to_string(i % 10), bytes);
        if (const auto found = store.find(std::to_string(i % 10))) {
            ++(found == bytes ? hits : wrong);
        }
    });
    CHECK(hits > 0);
    CHECK(wrong == 0);
    CHECK_THAT(store.warnings, Catch::Matchers::Equals(""));
}

TEST_CASE("a server's digest cannot name a path") {
    const auto survives = [](const std::string& sha256) {
        return decode_action_result(encode_action_result({{{"a", sha256, 1}}, "entry"})).has_value();
    };
    CHECK(survives(std::string(64, 'a')));
    CHECK_FALSE(survives("../" + std::string(61, 'a')));
    CHECK_FALSE(decode_action_result("\x12\x7f cut short"));
}

TEST_CASE("a request that moves its share never counts as stalled, and one that hangs or trickles soon does") {
    // It moves `bytes_a_second` for `seconds_moving`, and then nothing. 64 requests share the line.
    const auto seconds_until_stalled = [](uint64_t bytes_a_second, double seconds_moving) {
        StallDetector detector(1s, /*is_upload=*/false);
        double now = 0;
        for (; now < 600 && !detector.has_stalled(); now += 0.1) {
            detector.advance(100ms, now < seconds_moving ? bytes_a_second / 10 : 0, 64);
        }
        return now;
    };
    CHECK(seconds_until_stalled(2100, 600) >= 600);
    CHECK(seconds_until_stalled(0, 0) < 1.3);
    CHECK(seconds_until_stalled(500, 600) < 2);
    CHECK(seconds_until_stalled(1'000'000, 10) == Approx(21).margin(0.5));

    StallDetector suspended(1s, /*is_upload=*/false);
    suspended.advance(1h, 0, 1);
    CHECK_FALSE(suspended.has_stalled());
}

TEST_CASE("what a query throws in the background is thrown where its result is taken") {
    const TemporaryFolder folder(fs::temp_directory_path() / "cache-");
    Cache cache({.folder = folder.path()}, [](const std::string&) {});
    cache.add({}, {.candidate = {.names = {"read"}}}, {});
    std::binary_semaphore has_begun(0);
    Lookup lookup = cache.prefetch({{}, [&](const Candidate&) -> std::optional<Hash> {
                                        has_begun.release();
                                        throw std::runtime_error("interrupted");
                                    }});
    has_begun.acquire();
    CHECK_THROWS_WITH(lookup.take(), "interrupted");
}

TEST_CASE("the time that a request may take follows the server's latency") {
    for (const auto& [sample, timeout] : {std::pair(0.001, 0.2), std::pair(1.5, 3.0)}) {
        Latency latency;
        latency.add(Seconds(sample));
        CHECK(latency.timeout().count() == Approx(timeout));
    }
}

TEST_CASE("uploads end when all are refused, but not for their size, and begin again after a rest") {
    using Kind = RequestFailure::Kind;
    const auto kind = GENERATE(Kind::refused, Kind::too_large);
    const std::chrono::hours rest(GENERATE(0, 1));
    const TemporaryFolder folder(fs::temp_directory_path() / "share-");
    std::vector<std::string> warnings;
    {
        RemoteLink link(
            "share", [&] { return open_shared_folder(folder.path()); },
            [&](const std::string& warning) { warnings.push_back(warning); }, rest);
        for (int i = 0; i < 40; ++i) {
            link.send(RemoteLink::Purpose::upload, "big", [&](Transport&, const Transport::Progress& progress) -> bool {
                progress(2'000'000);
                throw RequestFailure(kind, "no");
            });
        }
        const auto succeed = [](Transport&, const Transport::Progress&) { return true; };
        CHECK(link.send(RemoteLink::Purpose::lookup, "", succeed));
        CHECK(link.send(RemoteLink::Purpose::upload, "", succeed) == (kind == Kind::too_large || rest == 0h));
    }
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings.front(), contains(kind == Kind::refused ? "without writing to" : "40 requests"));
}
