// Settings, hints, source folders, platforms and the choice of builders.

#include "tests/support/project.hpp"
#include "tests/support/script.hpp"

namespace {

std::string rule(const std::string& puppet_settings, const std::string& more = "") {
    return json("{'settings': {'puppet': {" + puppet_settings + "}}" + (more.empty() ? "" : ", " + more) + "}");
}

std::string rules(const std::string& list) {
    return "{\"rules\": [" + list + "]}";
}

std::string hints(const std::string& target, const std::string& what) {
    return json("{'hints': [{'source': '" + target + "', " + what + "}]}");
}

} // namespace

TEST_CASE("only a settings file is created, edited or deleted") {
    const bool per_file = GENERATE(true, false);
    const std::string file = per_file ? "sub/a.job.asset.json" : "assetninja.json";
    const auto set = [&](const std::string& text) {
        return per_file ? rule(text) : rules(rule(text, "'match': 'sub/a.*'"));
    };
    Project project;
    project.write("sub/a.job", makes("a", ""));
    project.write("sub/b.job", makes("b", ""));
    project.build();

    project.write(file, set("'n': 1"));
    CHECK(project.check_right().jobs_run == Jobs{"sub/a.job"});
    project.write(file, set("'n': 2"));
    project.check_right();
    CHECK(project.products() == Files{{"a", json("{'n':2}")}, {"b", ""}});

    project.write(file, "\xEF\xBB\xBF// Saved on Windows.\r\n" + set("'n':\r\n2") + "\r\n");
    CHECK_FALSE(project.build().started_a_builder);
    project.remove(file);
    CHECK(project.check_right().jobs_run == Jobs{"sub/a.job"});
}

TEST_CASE("settings win key by key: the file's own, overriding folders, deeper files, later rules, CMake, hints") {
    Project project("add_asset_target(assets ALL SOURCE_DIRS assets engine BUILDERS puppet\n"
                    "    SETTINGS puppet.b=cmake puppet.c=cmake puppet.debug=$<CONFIG:Debug> puppet.deep.on=ON)");
    project.write("../engine/sub/a.job", makes("a", ""));
    project.write("giver.job", hints("sub/a.job", "'settings': {'puppet': {'a': 'hint', 'b': 'hint'}}"));
    project.write("../engine/assetninja.json", rules(rule("'c': 'first', 'd': 'first', 'deep': {'n': 1}") + "," +
                                                     rule("'d': 'later', 'e': 'later'")));
    project.write("../engine/sub/assetninja.json", rules(rule("'e': 'deeper', 'f': 'deeper'", "'match': '/a.job'")));
    project.write("assetninja.json", rules(rule("'f': 'override', 'g': 'override'")));
    project.write("../engine/sub/a.job.asset.json", rule("'g': 'own'"));
    project.check_right();
    CHECK(project.product("a") == json("{'a':'hint','b':'cmake','c':'first','d':'later','debug':0,"
                                       "'deep':{'n':1,'on':true},'e':'deeper','f':'override','g':'own'}"));
}

TEST_CASE("a faulty settings file is named with its line and cause, and fails only what is below it") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"{'rules': [\n{'mtach': '*'}]}", ":2: error: unknown key 'mtach'\n  note: did you mean 'match'?"},
        {"{'rules': [{'settings':\n\n{'pupet': {}}}]}", ":3: error: there is no builder 'pupet'\n  note: did you mean"},
        {"{'rules': [{'builder': 'shader'}]}", ":1: error: builder 'shader' is not among the BUILDERS of 'assets'"},
        {"{'rules': [{},\n]}", ":2: error: not valid JSON in UTF-8: unexpected ']'"},
        {"{'rules': [],\n'rules': []}", ":2: error: 'rules' is given twice"},
        {"{'rules': {}}", ":1: error: 'rules' must be a list"},
    }));
    Project project;
    project.write("sub/a.txt", "good");
    project.build();
    project.write("sub/assetninja.json", json(text));
    project.write("sub/a.txt", "new");
    project.write("b.txt", "B");
    CHECK_THAT(project.build_fails().output, contains("sub/assetninja.json" + message));
    CHECK(project.products() == Files{{"b.txt", "B"}, {"sub/", ""}, {"sub/a.txt", "good"}});
}

TEST_CASE("settings that would be ignored get a word") {
    Project project;
    project.write("crate.job", makes("a", ""));
    project.write("crat.job.asset.json", "{}");
    project.write("assetninja.json",
                  rules(json("{'platforms': {'desktpo': {}, 'mobile': {}}, 'match': ['ui\\\\*', '*.{a,b}']}")));
    CHECK_THAT(project.build().output, contains("did you mean 'crate.job'?") && contains("did you mean 'desktop'?") &&
                                           contains("folders are separated by") && contains("braces are plain") &&
                                           !contains("mobile"));
}

TEST_CASE("a rule chooses the builder, and EXCLUDE follows .gitignore") {
    Project project(
        "add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS puppet copy EXCLUDE *.log !keep.log /top/)");
    project.write("assetninja.json",
                  rules(json("{'match': 'raw/**', 'builder': 'copy'}, {'match': 'notes/', 'builder': 'none'}")));
    for (const char* path : {"raw/a.job", "raw/b.blend", "notes/c.txt", "d.log", "keep.log", "top/e", "raw/top/f"}) {
        project.write(path, "x");
    }
    project.write("folder.job/g.txt", "x");
    project.write("UPPER.JOB", makes("upper", "U"));
    CHECK(project.check_right().jobs_run ==
          Jobs{"UPPER.JOB", "folder.job/g.txt", "keep.log", "raw/a.job", "raw/b.blend", "raw/top/f"});
    CHECK(project.product("upper") == "U");
}

TEST_CASE("an earlier source folder overrides a later one, path by path") {
    Project project("add_asset_target(assets ALL SOURCE_DIRS assets engine BUILDERS copy)");
    project.write("../engine/a.txt", "engine");
    project.write("../engine/b.txt", "engine");
    project.build();
    project.write("a.txt", "game");
    project.check_right();
    CHECK(project.products() == Files{{"a.txt", "game"}, {"b.txt", "engine"}});
    project.remove("a.txt");
    CHECK(project.check_right().jobs_run == Jobs{"a.txt"});
}

TEST_CASE("lists in hints are united, and a hint can consume a file") {
    Project project;
    project.write("image.job", makes("image", ""));
    project.write("one.job", hints("image.job", "'settings': {'puppet': {'usage': ['normal']}}"));
    project.write("two.job", hints("image.job", "'settings': {'puppet': {'usage': ['color', 'normal']}}"));
    project.write("model.job", hints("buffer.bin", "'builder': 'none'"));
    project.write("buffer.bin", "part of the model");
    CHECK(project.check_right().jobs_run == Jobs{"image.job"});
    CHECK(project.products() == Files{{"image", json("{'usage':['color','normal']}")}});

    project.write("two.job", "a typing error");
    CHECK(project.build_fails().jobs_run.empty());
    project.remove("two.job");
    project.write("buffer.bin.asset.json", json("{'builder': 'copy'}"));
    project.check_right();
    CHECK(project.products() == Files{{"buffer.bin", "part of the model"}, {"image", json("{'usage':['normal']}")}});
}

TEST_CASE("a hint never changes the hints that its target gives") {
    Project project("add_asset_builder(mine SCRIPT mine.py)\n"
                    "add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS mine)");
    project.write("../mine.py", R"(
import assetninja
def create_jobs(request):
    request.hint(request.read_text(request.source), {"mine": {"n": request.settings.get("n", 0) + 1}})
    request.add_job().add_product(request.source)
assetninja.serve(patterns=["*"], create_jobs=create_jobs,
                 process_job=lambda request: request.write(0, str(request.settings["n"])))
)");
    project.write("a", "b");
    project.write("b", "a");
    project.check_right();
    CHECK(project.products() == Files{{"a", "1"}, {"b", "1"}});
}

TEST_CASE("each of the user's builders that matches gets the source, and one that gets none is named") {
    Project project(R"(add_asset_builder(second SCRIPT second.py)
                       add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS copy puppet second))");
    project.write("../second.py", R"(
import assetninja
def create_jobs(request):
    job = request.add_job()
    job.add_product("second", label="second")
    job.depend_on(request.source)
assetninja.serve(patterns=["both.*"], create_jobs=create_jobs,
                 process_job=lambda request: request.write(request.job.products[0].sub_id, request.inputs[0].read()))
)");
    project.write("a.txt", "A");
    CHECK_THAT(project.build().output, contains("warning: builder 'second' takes no source of 'assets'\n"
                                                "  note: its patterns are: both.*"));
    project.write("both.job", makes("first", "1"));
    CHECK_THAT(project.check_right().output, !contains("warning"));
    CHECK(project.products() == Files{{"a.txt", "A"}, {"first", "1"}, {"second", "1"}});
}

TEST_CASE("each platform has its own settings, folder and intermediates") {
    Project project("add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS puppet copy PLATFORMS desktop mobile)");
    project.write("a.job", job(product(0, "a.txt", "", "'intermediate': true")));
    project.write("a.job.asset.json", rule("'size': 2", "'platforms': {'mobile': {'puppet': {'size': 1}}}"));
    project.check_right();
    CHECK(project.product("desktop/a.txt") == json("{'size':2}"));
    CHECK(project.product("mobile/a.txt") == json("{'size':1}"));
    CHECK(fs::exists(project.output_dir / "mobile/assets.catalog"));

    project.edit("a.job.asset.json", "1", "3");
    CHECK(project.build().jobs_run == Jobs{"a.job", "a.txt"});
    project.set_cmake("add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS puppet copy PLATFORMS mobile)");
    CHECK(project.check_right().jobs_run.empty());
    CHECK_FALSE(fs::exists(project.output_dir / "desktop"));
}

TEST_CASE("a platform-independent builder's jobs run once for all platforms with equal settings") {
    Project project("add_asset_builder(any COMMAND [[" PUPPET "]] --platform-independent)\n"
                    "add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS any PLATFORMS desktop console mobile)");
    project.write("a.job", makes("a", "A", "'read': ['x.inc']"));
    project.write("b.job", makes("b", "B", needs("a.job")));
    const Build first = project.check_right();
    CHECK(first.jobs_run == Jobs{"a.job", "b.job"});
    CHECK(first.planned == Jobs{"a.job", "b.job"});
    CHECK_THAT(first.output, contains("2 built, 4 restored"));

    project.write("a.job.asset.json", json("{'platforms': {'desktop': {'any': {'n': 1}}}}"));
    project.write("x.inc", "x");
    CHECK(project.check_right().jobs_run == Jobs{"a.job", "a.job", "b.job", "b.job"});
    CHECK(project.product("desktop/b") == json("B(A<x>{'n':1})"));
    CHECK(project.product("mobile/b") == "B(A<x>)");
}

TEST_CASE("a job with settings of its own neither sees its source's nor reruns for them") {
    Project project;
    const auto set = [&](const std::string& value) {
        project.write("a.job.asset.json", json("{'settings': {'puppet': {'size': " + value + "}}}"));
    };
    project.write("a.job",
                  json("{'jobs': [{'key': 'own', 'own_settings': {'x': 1}, 'products': [" + product(0, "own", "") +
                       "]}, {'key': 'usual', 'products': [" + product(1, "usual", "") + "]}]}"));
    set("1");
    project.build();
    set("2");
    CHECK(project.check_right().edges().size() == 1);
    CHECK(project.product("own") == R"({"x":1})");
    CHECK(project.product("usual") == R"({"size":2})");
}
