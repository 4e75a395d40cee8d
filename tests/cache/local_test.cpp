// Builds with a local cache.

#include "tests/cache/rigs.hpp"
#include "tests/support/script.hpp"

TEST_CASE("another checkout restores everything from a folder that went through an archive") {
    Checkout ci;
    ci.write_sample();
    CHECK(ci.build().jobs_run == Checkout::all_jobs);

    Checkout laptop("add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS puppet copy)",
                    {.build_folder = "../out/debug", .cmake_arguments = {"-DCMAKE_BUILD_TYPE=Debug"}});
    laptop.write_sample();
    fs::create_directories(laptop.cache_dir);
    if (GENERATE(true, false)) {
        run_tool({"tar", "-C", ci.cache_dir, "-cf", ci.beside("saved.tar"), "."});
        run_tool({"tar", "-C", laptop.cache_dir, "-xf", ci.beside("saved.tar")});
    } else {
        run_tool({CMAKE_COMMAND, "-E", "chdir", ci.cache_dir, "zip", "-r", ci.beside("saved.zip"), "."});
        run_tool({"unzip", ci.beside("saved.zip"), "-d", laptop.cache_dir});
    }
    laptop.check_restores(ci);
    CHECK_THAT(laptop.build().output, contains("up to date"));
}

TEST_CASE("switching back to a branch restores, whichever file the switch changed") {
    Checkout project;
    const auto switch_to = [&](const std::string& source_text, const std::string& include_text) {
        project.write("a.job", makes("a", source_text, "'read': ['.x.inc']"));
        project.write("b.job", makes("b", "b", needs("a.job")));
        project.write(".x.inc", include_text);
        const Build build = project.build();
        CHECK(project.product("b") == "b(" + source_text + "<" + include_text + ">)");
        return build.jobs_run;
    };
    CHECK(switch_to("main", "1") == Jobs{"a.job", "b.job"});
    CHECK(switch_to("main", "2") == Jobs{"a.job", "b.job"});
    CHECK(switch_to("topic", "2") == Jobs{"a.job", "b.job"});
    CHECK(switch_to("main", "1").empty());
    CHECK(switch_to("topic", "2").empty());
    CHECK(switch_to("main", "2").empty());
    CHECK(switch_to("topic", "1") == Jobs{"a.job", "b.job"});
}

TEST_CASE("a restored job repeats its warnings and its log, about this checkout's files") {
    Checkout first;
    Checkout second;
    second.share_cache_of(first);
    for (const Checkout* project : {&first, &second}) {
        project->write("a.job", makes("a", "a", "'do': 'warn', 'say': 'a remark'"));
    }
    first.build();
    const Build restored = second.build();
    CHECK(restored.jobs_run.empty());
    CHECK_THAT(restored.output,
               contains(second.file("a.job").string() + ":3: warning: as told") && contains("a remark"));
}

TEST_CASE("a failure is not cached") {
    Checkout project;
    project.write("a.job", makes("a", "a",
                                 GENERATE("'do': 'fail'", "'do': 'skip outputs'",
                                          "'references': [{'from': 9, 'source': 'a.job'}]")));
    project.build_fails();
    project.forget_build();
    CHECK(project.build_fails().jobs_run == Jobs{"a.job"});
}

TEST_CASE("a job whose input changed while it ran is not cached") {
    Checkout project;
    const std::string gate = project.beside("gate");
    project.write(".x.inc", "before");
    project.write("a.job", makes("a", "a", "'read': ['.x.inc'], 'gate_after': '" + gate + "'"));
    const auto ninja = project.start();
    wait_until([&] { return fs::exists(gate + ".reached"); });
    project.write(".x.inc", "after");
    write_bytes(gate + ".open", "");
    REQUIRE(project.finish(*ninja).succeeded);

    project.forget_build();
    CHECK(project.build().jobs_run.empty());
    CHECK(project.product("a") == "a<after>");
    project.write(".x.inc", "before");
    CHECK(project.build().jobs_run == Jobs{"a.job"});
}

TEST_CASE("damage to the cache costs the jobs once, and is repaired") {
    Checkout first;
    first.write_sample();
    first.build();
    const std::string kind = GENERATE(".entry", ".zst");
    const std::string harm = GENERATE("cut", "alter", "remove");
    CAPTURE(kind, harm);
    for (const fs::path& file : files_in(first.cache_dir)) {
        if (file.extension() == kind) {
            spoil(file, harm);
        }
    }
    Checkout second;
    second.write_sample();
    second.share_cache_of(first);
    CHECK(second.build().jobs_run == Checkout::all_jobs);
    CHECK((read_tree(second.output_dir) == read_tree(first.output_dir)));
    second.forget_build();
    second.check_restores(first);
}

TEST_CASE("a full disk under the cache costs one warning, and leaves no half-written file") {
    Checkout healthy;
    Checkout full;
    healthy.write_sample();
    full.write_sample();
    healthy.build();
    full.configure();
    full.fill_disk_after(100'000);

    const Strings warnings = full.build_despite_trouble(healthy);
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings.front(), contains("no space left"));
    for (const fs::path& file : files_in(full.cache_dir)) {
        CHECK(file.extension() != ".part");
    }
    full.set("LD_PRELOAD", "");
    full.forget_build();
    CHECK(full.build_despite_trouble(healthy).empty());
}

TEST_CASE("two builds fill one cache at the same time") {
    Checkout first;
    Checkout second;
    second.share_cache_of(first);
    first.write_sample();
    second.write_sample();
    first.configure();
    const auto other = second.start();
    first.build();
    REQUIRE(second.finish(*other).succeeded);
    second.check_equals_clean_build();
    first.forget_build();
    first.check_restores(second);
}

TEST_CASE("copies, builds with nothing to do and builds with the cache off leave the cache alone") {
    Checkout project;
    project.write("plain.txt", "plain");
    project.build();
    project.write("a.job", makes("a", "a"));
    project.set("ASSETNINJA_CACHE", "off");
    project.build();

    project.set("ASSETNINJA_CACHE", "on");
    project.use_remote(project.beside("a share that is not there"));
    CHECK_THAT(project.build().output, contains("up to date") && !contains("warning"));
    CHECK_FALSE(fs::exists(project.cache_dir));
}

TEST_CASE("the cache is on by default, in the user's cache folder") {
    Checkout project;
    project.set("ASSETNINJA_CACHE", "");
    project.set("ASSETNINJA_CACHE_DIR", "");
    project.set("XDG_CACHE_HOME", project.beside("caches"));
    project.write("a.job", makes("a", "a"));
    project.build();
    CHECK_FALSE(files_in(project.beside("caches/assetninja")).empty());
}

TEST_CASE("a setting that is malformed is an error") {
    Checkout project;
    project.use_remote(project.beside("share"));
    using Setting = std::pair<std::string, std::string>;
    const auto [name, value] = GENERATE(Setting{"ASSETNINJA_CACHE", "no"}, Setting{"ASSETNINJA_CACHE_DIR", "relative"},
                                        Setting{"ASSETNINJA_CACHE_SIZE", "10"}, Setting{"ASSETNINJA_CACHE_SIZE", "-1G"},
                                        Setting{"ASSETNINJA_REMOTE_MODE", "rw"},
                                        Setting{"ASSETNINJA_REMOTE_CACHE", "ftp://a:s3cret@127.0.0.1"});
    project.set(name, value);
    const Build stats = project.run({"assetninja", "cache", "stats"});
    CHECK_FALSE(stats.succeeded);
    CHECK_THAT(stats.output, contains("error: " + name) && !contains("s3cret"));
}

TEST_CASE("trim and clear remove only what the cache wrote") {
    Checkout project;
    project.write_sample();
    project.build();
    const auto cache = [&](const Strings& arguments) {
        Strings command{"assetninja", "cache"};
        command.insert(command.end(), arguments.begin(), arguments.end());
        const Build result = project.run(command);
        REQUIRE(result.succeeded);
        return result.output;
    };
    const fs::path inner = project.cache_dir / "assetninja-1";
    const std::string lookalike = std::string(32, 'e') + ".zst";
    fs::remove_all(inner / "ee");
    const std::vector<fs::path> users{project.cache_dir / "notes.txt", inner / "notes.txt", inner / "ab/notes.zst",
                                      inner / "ee" / lookalike};
    fs::create_directory(project.beside("elsewhere"));
    fs::create_directory_symlink(project.beside("elsewhere"), inner / "ee");
    for (const fs::path& file : users) {
        write_bytes(file, "the user's");
    }

    CHECK_THAT(cache({"stats"}), contains(project.cache_dir) && contains("of 10.0 GiB") && !contains("entries: 0"));
    CHECK_THAT(cache({"trim", "--size", "1M"}), contains("KiB left"));
    CHECK_THAT(cache({"clear"}), contains("0.0 KiB left"));
    CHECK(files_in(project.cache_dir).size() == 3);
    for (const fs::path& file : users) {
        CHECK(read_bytes(file) == "the user's");
    }
}

TEST_CASE("a movable job is restored at another path, unless its result has shown that it depends on the path") {
    Project project(
        "add_asset_builder(mine SCRIPT mine.py)\nadd_asset_target(assets ALL SOURCE_DIRS assets BUILDERS mine)");
    project.use_cache();
    project.write("../mine.py", R"(
import assetninja
def create_jobs(request):
    loud = "loud" in request.source
    request.add_job(parameters={"loud": loud}, movable="fixed" not in request.source).add_product(request.source)
def process_job(request):
    text = request.read_text(request.source)
    if text == "warns":
        request.warn("about " + request.source)
    if text.startswith("reads"):
        text = request.read_text(request.source + ".side")
    request.write(0, text.upper() if request.job.parameters["loud"] else text)
assetninja.serve(patterns=["*.x"], create_jobs=create_jobs, process_job=process_job)
)");
    for (const std::string name : {"plain", "fixed", "warns", "reads"}) {
        project.write("old/" + name + ".x", name);
    }
    project.write("old/reads.x.side", "old");
    project.build();
    fs::copy(project.file("old"), project.file("new"));
    project.write("new/reads.x.side", "new");
    project.write("new/renamed.x", "plain");
    project.write("new/loud.x", "plain");
    CHECK(project.check_right().jobs_run == Jobs{"new/fixed.x", "new/loud.x", "new/reads.x", "new/warns.x"});

    // With a remote cache, results are fetched ahead. The jobs of equal sources must each get their own.
    fs::create_directory(project.root / "remote");
    project.environment = {"ASSETNINJA_CACHE=on", "ASSETNINJA_JOBS=8", "ASSETNINJA_REMOTE_MODE=read-write",
                           "ASSETNINJA_REMOTE_CACHE=" + (project.root / "remote").string()};
    for (int i = 0; i < 40; ++i) {
        project.write(std::to_string(i) + "/a.x", "reads" + std::string(i / 2, ' '));
        project.write(std::to_string(i) + "/a.x.side", std::to_string(i));
    }
    project.build();
    const Files built = project.products();
    fs::remove_all(project.build_dir);
    CHECK(project.build().jobs_run.empty());
    CHECK(project.products() == built);
}
