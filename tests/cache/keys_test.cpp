// What two checkouts share, and what they must not.

#include "tests/cache/rigs.hpp"

namespace {

/// Two checkouts at different paths, with one local cache and the Python builder `own`.
struct Pair {
    explicit Pair(const std::string& cmake = "add_asset_builder(own SCRIPT own.py)\n"
                                             "add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS own)")
        : first(cmake), second(cmake) {
        second.share_cache_of(first);
    }

    void write(const std::string& path, const std::string& bytes) const {
        first.write(path, bytes);
        second.write(path, bytes);
    }

    /// The arguments are lines of Python about the request `r`.
    void write_builder(const std::string& process, const std::string& plan = "", const std::string& more = "") const {
        write("a.src", "a");
        write("../own.py", "import assetninja, os, time\n"
                           "def plan(r):\n    job = r.add_job()\n    job.add_product('a.out')\n    " +
                               plan + "\ndef process(r):\n    " + process +
                               "\nassetninja.serve(patterns=['*.src'], create_jobs=plan, process_job=process, " + more +
                               ")\n");
    }

    Checkout first;
    Checkout second;
};

/// Reads a file by its absolute path, which it works out from the source's.
std::string reads(const std::string& path) {
    return "f = os.path.normpath(os.path.join(r.file, '..', '" + path +
           "')); r.source_dependencies.add(f); r.write(0, open(f, 'rb').read())";
}

} // namespace

TEST_CASE_METHOD(Pair, "an absolute dependency inside the project stands for each checkout's own file") {
    write_builder(reads("../data.txt"));
    write("../data.txt", "same");
    first.build();
    CHECK(second.build().jobs_run.empty());

    second.write("../data.txt", "edited");
    CHECK(second.build().jobs_run == Jobs{"a.src"});
    CHECK(second.product("a.out") == "edited");
}

TEST_CASE_METHOD(Pair, "an absolute dependency outside the project hits only in its own checkout") {
    write_builder(reads("../../data.txt"));
    first.write("../../data.txt", "beside the first");
    second.write("../../data.txt", "beside the second");
    first.build();
    second.build();
    CHECK(second.product("a.out") == "beside the second");

    first.forget_build();
    CHECK(first.build().jobs_run.empty());
    CHECK(first.product("a.out") == "beside the first");
}

TEST_CASE_METHOD(Pair, "equal sources in different folders of one project do not share an absolute dependency") {
    write_builder(reads("../data.txt"));
    first.write("../data.txt", "beside assets");
    first.build();
    first.write("../dlc/assets/a.src", "a");
    first.write("../dlc/data.txt", "beside dlc/assets");
    first.set_cmake("add_asset_builder(own SCRIPT own.py)\n"
                    "add_asset_target(assets ALL SOURCE_DIRS dlc/assets BUILDERS own)");
    first.forget_build();
    first.build();
    CHECK(first.product("a.out") == "beside dlc/assets");
}

TEST_CASE_METHOD(Pair, "a product that has its checkout's path in it stays in that checkout") {
    const int offset = GENERATE(0, 256 * 1024 - 5); // the second lies across two reads
    write_builder("r.write(0, b'x' * " + std::to_string(offset) + " + os.fsencode(r.file))");
    first.build();
    second.build();
    CHECK(second.product("a.out").substr(offset) == second.file("a.src"));
    first.forget_build();
    CHECK(first.build().jobs_run.empty());
}

TEST_CASE_METHOD(Pair, "a restored product can be executable") {
    write_builder("r.write(0, b'tool'); os.chmod(r.output(0), 0o755)");
    first.build();
    CHECK(second.build().jobs_run.empty());
    CHECK((fs::status(second.output_dir / "a.out").permissions() & fs::perms::owner_exec) != fs::perms::none);
}

TEST_CASE_METHOD(Pair, "a costly reply to create_jobs is restored, with its warnings, until what it read changes") {
    write_builder("r.write(0, r.job.parameters['text'])",
                  "time.sleep(0.02); job.parameters['text'] = r.read_text('b.inc'); r.warn('mind this')");
    write("b.inc", "one");
    const Server share;
    first.use_remote(share.files, "read-write");
    first.build();
    if (GENERATE(true, false)) {
        fs::remove_all(first.cache_dir);
        second.use_remote(share.files);
    }
    const Build restored = second.build();
    CHECK(restored.planned.empty());
    CHECK(restored.jobs_run.empty());
    CHECK_THAT(restored.output, contains(second.file("a.src").string() + ": warning: mind this"));

    second.write("b.inc", "two");
    CHECK(second.build().planned == Jobs{"a.src"});
    CHECK(second.product("a.out") == "two");
}

TEST_CASE_METHOD(Pair, "hints, and the plans that were made with them, come from a remote cache too") {
    write_builder("r.write(0, r.settings.get('word', 'plain'))",
                  "time.sleep(0.02); job.products[0].path = r.source; r.hint('b.src', {'own': {'word': 'hinted'}})");
    write("b.src", "b");
    const Server share;
    first.use_remote(share.files, "read-write");
    first.build();
    fs::remove_all(first.cache_dir);
    second.use_remote(share.files);
    CHECK(second.build().planned.empty());
    CHECK(second.products() == Files{{"a.src", "plain"}, {"b.src", "hinted"}});
}

TEST_CASE("platforms that share a key each get the result for their own intermediates") {
    Pair pair("add_asset_command(name OUTPUTS name.inc INTERMEDIATE COMMAND sh -c [[printf $0 > \"$1\"]] <PLATFORM> "
              "<OUTPUT>)\n"
              "add_asset_builder(own SCRIPT own.py)\n"
              "add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS name own PLATFORMS pc phone)");
    const std::string by_path = "f = os.path.join(r.source_dirs[-1], 'name.inc'); r.source_dependencies.add(f); "
                                "r.write(0, open(f).read())";
    pair.write_builder(GENERATE_COPY(std::string("r.write(0, r.read('name.inc'))"), by_path),
                       "job.depend_on(':name', type='order_only')", "platform_independent=True");
    const Server share;
    pair.first.use_remote(share.files, "read-write");
    pair.first.build();
    fs::remove_all(pair.first.cache_dir);
    pair.second.use_remote(share.files);
    CHECK(pair.second.build().jobs_run.empty());
    for (const Checkout* checkout : {&pair.first, &pair.second}) {
        CHECK(checkout->product("pc/a.out") == "pc");
        CHECK(checkout->product("phone/a.out") == "phone");
    }
}

TEST_CASE_METHOD(Pair, "a reply to create_jobs that has its checkout's path in it stays in that checkout") {
    write_builder("r.write(0, r.job.parameters['text'])", "time.sleep(0.02); job.parameters['text'] = r.file");
    first.build();
    second.build();
    CHECK(second.product("a.out") == second.file("a.src"));
}

TEST_CASE_METHOD(Pair, "a builder can stay out of the cache") {
    write_builder("r.write(0, b'a')", "time.sleep(0.02)", "uncached=True");
    first.build();
    CHECK_FALSE(fs::exists(first.cache_dir));
}

TEST_CASE_METHOD(Pair, "cache keys shows what differs between two checkouts") {
    write_builder("r.write(0, r.read('b.inc'))");
    write("b.inc", "b");
    first.build();
    second.build();
    const auto keys = [](Checkout& checkout) {
        const Build result = checkout.run({"assetninja", "cache", "keys", "-C", checkout.build_dir, "a.src"});
        INFO(result.output);
        REQUIRE(result.succeeded);
        return result.output;
    };
    const std::string expected = keys(first);
    CHECK(keys(second) == expected);

    using Change = std::array<std::string, 3>;
    const auto [path, bytes, line] =
        GENERATE(Change{"a.src", "a\r\n", "  bytes"}, Change{"b.inc", "other", "  found b.inc"},
                 Change{"a.src.asset.json", R"({"settings": {"own": {"x": 1}}})", "  settings"},
                 Change{"../own.py", "", "  program"});
    second.write(path, read_bytes(second.file(path)) + bytes + "\n");
    REQUIRE(lines_with(expected, line).size() == 1);
    CHECK(lines_with(keys(second), line) != lines_with(expected, line));
    CHECK_FALSE(second.run({"assetninja", "cache", "keys", "-C", second.build_dir, "no.src"}).succeeded);
}
