// Every scenario runs against both SDKs.
#include "tests/builders/workbench.hpp"
#include "tests/support/catch.hpp"

#include <assetninja/builder/job.hpp>

#include <filesystem>

using namespace assetninja::test;

namespace {

struct Cpp : Workbench {
    Cpp() : Workbench({SAMPLE_BUILDER}) {}
};

struct Python : Workbench {
    Python()
        : Workbench({PYTHON, "-B", REPOSITORY "/builders/sdk/python/launch.py",
                     REPOSITORY "/tests/builders/sdk/sample_builder.py"}) {}
};

Reply ask_for(Workbench& bench, const std::string& action, const std::string& argument) {
    return bench.create_jobs(action, R"({"of": ")" + argument + R"("})");
}

Strings glob(Workbench& bench, const std::string& pattern) {
    Strings matches;
    for (const auto& warning : ask_for(bench, "glob", pattern).value.at("diagnostics").items()) {
        matches.push_back(warning.at("message").string());
    }
    return matches;
}

} // namespace

TEST_CASE("a label's SubId is its FNV-1a hash with the top bit set") {
    STATIC_REQUIRE(assetninja::sdk::sub_id_for("foobar") == 0xBF9CF968U); // the hash's own test vectors
    STATIC_REQUIRE(assetninja::sdk::sub_id_for("fo") == (0x6222E842U | 0x80000000U));
}

TEMPLATE_TEST_CASE("a builder describes itself", "", Cpp, Python) {
    TestType bench;
    const Reply reply = bench.describe();
    CHECK(reply.field("patterns") == json(R"(["*.a", "!b.a"])"));
    CHECK(reply.field("version") == json(R"("3")"));
    CHECK(reply.field("platform_independent") == "true");
    CHECK(reply.value.at("files").strings().at(0) == "table.csv");
    CHECK_THAT(bench.ask(R"({"request": "describe", "protocol": 2})").messages(), contains("protocol 1, not 2"));
    CHECK(bench.ask(R"({"request": "dance"})").messages() == "error: unknown request 'dance'\n");
}

TEMPLATE_TEST_CASE("a builder declares all that the protocol has", "", Cpp, Python) {
    TestType bench;
    const Reply reply = bench.create_jobs("everything");
    CHECK(reply.field("jobs") == json(R"([{"key": "all", "parameters": {"n": 4},
        "products": [{"sub_id": 0, "path": "a", "type": "text"},
                     {"sub_id": 2396932516, "path": "b", "label": "Würfel"},
                     {"sub_id": 7, "path": "c", "label": "c", "intermediate": true}],
        "job_dependencies": [{"source": "plain", "type": "order"},
                             {"source": "*.x", "sub_ids": [1, 2], "job_key": "k", "product_type": "t", "label": "l*",
                              "type": "fingerprint", "optional": true, "closure": true}]}])"));
    CHECK(reply.field("hints") == json(R"([{"source": "a.png", "settings": {"texture": {"usage": ["color"]}}},
                                           {"source": "a.bin", "builder": "none"}])"));
    CHECK(reply.messages() == "other.txt:3: warning: careful\n");
}

TEMPLATE_TEST_CASE("a job reads its inputs and writes its products", "", Cpp, Python) {
    TestType bench;
    bench.write("input", "given");
    bench.write("engine/late.txt", "late");
    const std::string input = R"({"source": "plain", "sub_id": 5, "path": "p", "type": "t", "label": "five",
        "asset_id": "aa", "size": 5, "hash": "bb", "dependencies": [{"asset_id": "cc", "sub_id": 1}],
        "file": ")" + bench.path("input") +
                              R"("})";
    const Built built = bench.build("everything", "{}", {input});
    CHECK(built["a"] == "given 4");
    CHECK(built["b"] == "five bb cc");
    CHECK(built["c"] == "late");
    CHECK(built.source_dependencies == Strings{"late.txt"});
    CHECK(built.product_dependencies == json(R"([{"source": "*.png"}, {"source": "b.png", "sub_id": 0, "from": 0}])"));
    CHECK_THAT(bench.build("everything").messages, contains("SubId 5 of 'plain' is not an input of this job"));
}

TEMPLATE_TEST_CASE("labels that come to one SubId are both named", "", Cpp, Python) {
    TestType bench;
    CHECK_THAT(bench.create_jobs("labels", R"({"of": ["costarring", "liquid"]})").messages(),
               contains("it stands for both 'costarring' and 'liquid'"));
    CHECK_THAT(bench.create_jobs("labels", R"({"of": ["a", "a"]})").messages(), contains("a label or a SubId of its"));
}

TEMPLATE_TEST_CASE("whatever is looked for is a source dependency", "", Cpp, Python) {
    TestType bench;
    bench.write("engine/a.txt", "engine");
    CHECK(ask_for(bench, "text", "a.txt").messages() == "warning: engine\n");
    bench.write("assets/a.txt", "assets");
    CHECK(ask_for(bench, "text", "a.txt").messages() == "warning: assets\n");
    CHECK(ask_for(bench, "text", "./b/../a.txt").source_dependencies() == Strings{"a.txt"});

    const Reply absent = ask_for(bench, "text", "absent.txt");
    CHECK(absent.messages() == "error: cannot find 'absent.txt'\n");
    CHECK(absent.source_dependencies() == Strings{"absent.txt"});
    CHECK(ask_for(bench, "text", "a[1].txt").source_dependencies() == Strings{"a\\[1].txt"});

    bench.write("outside[1].txt", "outside");
    const Reply outside = ask_for(bench, "text", "../outside[1].txt");
    CHECK(outside.messages() == "warning: outside\n");
    CHECK(outside.source_dependencies() == Strings{bench.path("outside[1].txt")});
    CHECK(ask_for(bench, "text", bench.path("gone")).source_dependencies() == Strings{bench.path("gone")});
}

TEMPLATE_TEST_CASE("text reads the same however it was saved", "", Cpp, Python) {
    TestType bench;
    bench.write("assets/windows", "\xEF\xBB\xBFone\r\ntwo\rthree");
    CHECK(ask_for(bench, "text", "windows").messages() == "warning: one\ntwo\nthree\n");
    bench.write("assets/wide", std::string_view("\xFF\xFEo\0n\0", 6));
    CHECK_THAT(ask_for(bench, "text", "wide").messages(), contains("wide: error: this is not text in UTF-8"));
    bench.write("assets/good", "// one\n{/* two */ \"text\": \"a//b\"}");
    CHECK(ask_for(bench, "json", "good").messages() == "warning: a//b\n");
    bench.write("assets/bad", "/* one\ntwo */ {\n\"text\" 3}");
    CHECK_THAT(ask_for(bench, "json", "bad").messages(), contains("bad:3: error: not valid JSON"));
}

TEMPLATE_TEST_CASE("a glob unites the source folders", "", Cpp, Python) {
    TestType bench;
    for (const char* name : {"assets/glob", "assets/t/a.png", "engine/t/a.png", "engine/t/b.png", "assets/t/[b].png",
                             "assets/t/deep/é.png", "assets/t/.git/x.png", "assets/t/build/CMakeCache.txt",
                             "assets/t/build/x.png", "assets/t/out/.assetninja-lock", "assets/t/out/x.png"}) {
        bench.write(name, "");
    }
    std::filesystem::create_directory_symlink("..", bench.path("assets/t/deep/loop"));
    std::filesystem::create_directory_symlink(bench.path(""), bench.path("assets/t/up"));
    CHECK(glob(bench, "t/*.png") == Strings{"t/[b].png", "t/a.png", "t/b.png"});
    CHECK(glob(bench, "**/?.png") == Strings{"t/a.png", "t/b.png", "t/deep/é.png"});
    CHECK(glob(bench, "t/**") == Strings{"t/[b].png", "t/a.png", "t/b.png", "t/deep/é.png"});
    CHECK(glob(bench, "t/[!b-z].png") == Strings{"t/a.png"});
    CHECK(glob(bench, "t/[b].png") == Strings{"t/[b].png"});
    CHECK(glob(bench, R"(t/\\[*)") == Strings{"t/[b].png"});
    CHECK(glob(bench, "*").empty());
    CHECK(ask_for(bench, "glob", "./none/*").source_dependencies() == Strings{"none/*"});
    CHECK(ask_for(bench, "glob", "../*").messages() == "error: the glob '../*' leaves the source folders\n");
}

TEMPLATE_TEST_CASE("stray prints go to the log", "", Cpp, Python) {
    TestType bench;
    const Reply reply = bench.create_jobs("noise");
    CHECK(reply.messages() == "warning: 0\n");
    CHECK_THAT(reply.log, contains("from the language") && contains("from C") && contains("from a child"));
}

TEMPLATE_TEST_CASE("an exception fails one request, which keeps its dependencies", "", Cpp, Python) {
    TestType bench;
    const Reply reply = bench.create_jobs("throw");
    CHECK_THAT(reply.messages(), contains("error: ") && contains("no such thing"));
    CHECK(reply.source_dependencies() == Strings{"cure.txt"});
    CHECK(bench.create_jobs("nothing").field("jobs") == "[]");
}
