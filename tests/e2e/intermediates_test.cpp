#include "tests/support/project.hpp"
#include "tests/support/script.hpp"

namespace {

std::string generates(const std::string& path, const std::string& text, const std::string& more = "") {
    return job(product(0, path, text, "'intermediate': true"), more);
}

/// An intermediate that is itself a source for the puppet.
std::string generates_script(const std::string& path, const std::string& script) {
    std::string escaped;
    for (const char c : script) {
        escaped += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
    return generates(path, escaped);
}

} // namespace

TEST_CASE("an intermediate becomes a source in the same build, and is not shipped") {
    Project project;
    project.write("a.job", generates_script("gen/b.job", makes("b", "B")));
    CHECK(project.check_right().jobs_run == Jobs{"a.job", "gen/b.job"});
    CHECK(project.products() == Files{{"b", "B"}});

    project.edit("a.job", "{", "{ ");
    CHECK(project.check_right().jobs_run == Jobs{"a.job"});

    project.write("a.job", generates("c.txt", "C"));
    project.check_right();
    CHECK(project.products() == Files{{"c.txt", "C"}});
}

TEST_CASE("intermediates chain to any depth in one run") {
    Project project;
    project.write("deep/150.chain", "seed");
    CHECK(project.build().jobs_run.size() == 151);
    CHECK(project.product("deep/end") == std::string(151, '<') + "seed" + std::string(151, '>'));
    CHECK_FALSE(project.build().started_a_builder);
    project.remove("deep");
    project.check_right();
    CHECK(project.products().empty());
}

TEST_CASE("a job waits for an intermediate that nobody has heard of yet, and runs once") {
    const std::string dependency = GENERATE(needs("x/0.chain"), needs("x/0.*"), needs("x/0.chain", "'optional': true"));
    Project project;
    project.write("a.job", makes("a", "", dependency));
    project.write("x/3.chain", "1");
    const Jobs all{"a.job", "x/0.chain", "x/1.chain", "x/2.chain", "x/3.chain"};
    CHECK(project.check_right().jobs_run == all);
    project.write("x/3.chain", "2");
    CHECK(project.check_right().jobs_run == all);
    CHECK(project.product("a") == "(<<<<2>>>>)");
}

TEST_CASE("a job that reads an intermediate ends up with its last bytes") {
    Project project;
    project.write("reader.job", makes("read", "", "'read': ['gen.txt']"));
    project.write("z.job", generates("gen.txt", "1"));
    project.check_right();
    CHECK(project.product("read") == "<1>");
    project.write("z.job", generates("gen.txt", "2"));
    CHECK(project.check_right().jobs_run == Jobs{"gen.txt", "reader.job", "z.job"});
    project.remove("z.job");
    project.check_right();
    CHECK(project.product("read") == "<absent>");
}

TEST_CASE("a glob skips what comes from the job's own source") {
    Project project;
    project.write("atlas.job", generates("atlas.txt", "", needs("*.txt")));
    project.write("tile.txt", "T");
    project.check_right();
    CHECK(project.product("atlas.txt") == "(T)");
}

TEST_CASE("when the job behind an intermediate fails, what came of it stays") {
    Project project;
    project.write("a.job", generates("gen.txt", "good"));
    project.build();
    for (const std::string& broken : {generates("gen.txt", "bad", "'do': 'fail'"), std::string("not JSON")}) {
        project.write("a.job", broken);
        CHECK_THAT(project.build_fails().output, contains("a.job") && contains("1 failed, 1 waiting"));
        CHECK(project.products() == Files{{"gen.txt", "good"}});
    }
    project.write("a.job", generates("gen.txt", "good"));
    CHECK(project.check_right().jobs_run.empty());
}

TEST_CASE("a damaged or stray intermediate is put right") {
    Project project;
    project.write("a.job", generates("gen.txt", "good"));
    project.build();
    write_bytes(project.build_dir / ".assetninja/assets/intermediates/desktop/gen.txt", "evil");
    write_bytes(project.build_dir / ".assetninja/assets/intermediates/desktop/stray.txt", "stray");
    CHECK(project.check_right().jobs_run == Jobs{"a.job"});
}

TEST_CASE("an intermediate that clashes with a real source is an error") {
    const std::string real = GENERATE("gen.txt", "Gen.txt");
    Project project;
    project.write("a.job", generates("gen.txt", "generated"));
    project.build();
    project.write(real, "real");
    CHECK_THAT(project.build_fails().output,
               contains("a.job: error: its intermediate product 'gen.txt' clashes with the source '") &&
                   contains(real));
    CHECK(project.product(real) == "real");
    project.remove(real);
    project.check_right();
}

TEST_CASE("a loop of intermediates is an error, and mending its source ends it") {
    Project project;
    SECTION("one that makes itself") {
        project.write("a.job", generates_script("b.job", generates("b.job", "again")));
        CHECK_THAT(project.build_fails().output, contains("'a.job' and 'b.job' both make 'b.job'") && contains("loop"));
    }
    SECTION("a job that reads what it makes") {
        project.write("a.job", generates("gen.txt", "x", "'read': ['gen.txt']"));
        CHECK_THAT(project.build_fails().output, contains("cycle: 'a.job' -> 'a.job'"));
        CHECK_THAT(project.build_fails().output, contains("cycle: 'a.job' -> 'a.job'"));
    }
    SECTION("a hint that undoes the job that made it") {
        project.write("a.job", generates_script("b.job", json("{'hints': [{'source': 'a.job', 'builder': 'none'}]}")));
        CHECK_THAT(project.build_fails().output, contains("a.job: error: this job has to run again and again"));
    }
    project.write("a.job", generates_script("b.job", makes("b", "B")));
    project.check_right();
    CHECK(project.products() == Files{{"b", "B"}});
}

TEST_CASE("a builder that takes its own intermediates for ever is stopped") {
    Project project("add_asset_builder(mine SCRIPT mine.py)\n"
                    "add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS mine)");
    project.write("../mine.py", R"(
import assetninja
assetninja.serve(patterns=["*.x"], process_job=lambda request: request.write(0, ""),
                 create_jobs=lambda request: request.add_job().add_product(request.source + ".again.x", intermediate=True))
)");
    project.write("a.x", "");
    CHECK_THAT(project.build_fails().output,
               contains("builder 'mine' has taken its own intermediates in a loop") && contains("since 'a.x'"));
}

TEST_CASE("what an outdated intermediate says cannot keep a mended build failed") {
    const std::string empty_script = product(0, "x.job", "{}", "'intermediate': true, 'echo': false");
    Project project;
    SECTION("a hint that takes away what its maker now needs") {
        project.write("a.job", generates_script("x.job", json("{'hints': [{'source': 'b.txt', 'builder': 'none'}]}")));
        project.write("b.txt", "B");
        project.build();
        project.write("a.job", job(empty_script, needs("b.txt")));
    }
    SECTION("an intermediate of its own that closes a cycle") {
        project.write("a.job", generates_script("x.job", generates("y.inc", "Y")));
        project.write("b.job", makes("b", "", needs("*.inc")));
        project.build();
        project.write("a.job", job(empty_script, needs("b.job")));
    }
    SECTION("the same, with the intermediate gone from the disk") {
        project.write("a.job", generates_script("x.job", generates("y.inc", "Y")));
        project.write("b.job", makes("b", "", needs("*.inc")));
        project.build();
        fs::remove(project.build_dir / ".assetninja/assets/intermediates/desktop/x.job");
        project.write("a.job", job(empty_script, needs("b.job")));
    }
    project.check_right();
}

TEST_CASE("a long chain of intermediates that are only found while running is built in one run") {
    Project project;
    for (int i = 10; i < 40; ++i) {
        project.write(std::to_string(i) + ".job",
                      generates(std::to_string(i) + ".txt", "", "'read': ['" + std::to_string(i + 1) + ".txt']"));
    }
    project.build();
    CHECK(project.product("10.txt") == std::string(30, '<') + "absent" + std::string(30, '>'));
}
