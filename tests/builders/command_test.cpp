// The builder alone. tests/e2e/commands_test.cpp has add_asset_command.
#include "tests/builders/workbench.hpp"
#include "tests/support/catch.hpp"

using namespace assetninja::test;

namespace {

Strings command_line(Strings options, const Strings& arguments) {
    options.insert(options.begin(), {COMMAND_BUILDER, "NAME:tool"});
    options.emplace_back("--");
    options.insert(options.end(), arguments.begin(), arguments.end());
    return options;
}

/// A builder whose program writes `arguments` into the first output, each in brackets.
Strings echo(Strings options, Strings arguments) {
    options.insert(options.begin(), "OUTPUTS:<DIR>/<STEM>.out");
    arguments.insert(arguments.begin(), {"sh", "-c", R"(printf '[%s]' "$@" > "$0")", "<OUTPUT>"});
    return command_line(options, arguments);
}

/// What the builder says as it refuses to start.
std::string refusal(const Strings& command) {
    assetninja::LineProcess builder({command});
    builder.send(R"({"request": "describe", "protocol": 1})");
    CHECK_THROWS(builder.receive(std::chrono::minutes(5)));
    return builder.take_log();
}

/// A builder whose program hands in the source as its depfile.
struct Depfiles : Workbench {
    Depfiles()
        : Workbench(command_line({"PATTERNS:*", "OUTPUTS:out"},
                                 {"sh", "-c", R"(cp "$0" "$1" && touch "$2")", "<SOURCE>", "<DEPFILE>", "<OUTPUT>"})) {}

    Built with(const std::string& depfile) {
        write("assets/a.d", depfile);
        return build("a.d");
    }
};

} // namespace

TEST_CASE("placeholders become arguments, and their values stay as they are") {
    Workbench bench(echo({"PATTERNS:*"}, {"<SOURCE_PATH>", "<DIR>|<NAME>|<STEM>|<EXT>", "", "-I<SOURCE_DIRS>",
                                          "<PLATFORM>", "a<b> <LT>T> <1>"}));
    CHECK(bench.build("x y/$a;'<DIR>.b.c")["x y/$a;'<DIR>.b.out"] ==
          "[x y/$a;'<DIR>.b.c][x y|$a;'<DIR>.b.c|$a;'<DIR>.b|.c][][-I" + bench.path("assets") + "][-I" +
              bench.path("engine") + "][desktop][a<b> <T> <1>]");
    CHECK(bench.build("top.c").products.contains("top.out"));
    CHECK(bench.describe().field("platform_independent").empty());
}

TEST_CASE("settings are placeholders") {
    Workbench bench(echo({"PATTERNS:*"}, {"<SETTING:size=64>", "-D<SETTING:defines=>", "<SETTING:mode>"}));
    CHECK(bench.build("a", R"({"mode": "007"})")["a.out"] == "[64][007]");
    CHECK(bench.build("a", R"({"mode": true, "size": 1.5, "defines": ["A", 2]})")["a.out"] == "[1.5][-DA][-D2][true]");
    CHECK_THAT(bench.build("a").messages, contains("settings: 'mode' is missing"));
    CHECK_THAT(bench.build("a", R"({"mode": 1, "szie": 2})").messages, contains("did you mean 'size'?"));
    CHECK(bench.describe().field("platform_independent") == "true");
}

TEST_CASE("a declared job has its outputs and inputs, and no absolute path") {
    Workbench bench(echo({"PATTERNS:*", "OUTPUTS:<NAME>.map", "TYPES:image", "TYPES:map", "INPUTS:<DIR>/*.png",
                          "SUB_IDS:0", "SUB_IDS:7", "INPUTS:<DIR>/palette", "WITH_TYPE:t", "WITH_LABEL:l"},
                         {"<SOURCE>"}));
    CHECK(bench.create_jobs("[x]/a.b").field("jobs") == json(R"([{"key": "tool",
        "products": [{"sub_id": 0, "path": "[x]/a.out", "type": "image"},
                     {"sub_id": 1, "path": "a.b.map", "type": "map"}],
        "job_dependencies": [{"source": "\\[x]/*.png", "sub_ids": [0, 7], "type": "order"},
                             {"source": "[x]/palette", "product_type": "t", "label": "l", "type": "order"}]}])"));
}

TEST_CASE("a placeholder that cannot work stops the builder at its start") {
    CHECK_THAT(refusal(echo({"PATTERNS:*"}, {"<SORUCE>"})), contains("did you mean <SOURCE>?"));
    CHECK_THAT(refusal(echo({"PATTERNS:*"}, {"<OUTPUT:1>"})), contains("there is no <OUTPUT:1>"));
    CHECK_THAT(refusal(echo({"PATTERNS:*"}, {"<INPUTS>"})), contains("has no INPUTS"));
    CHECK_THAT(refusal(echo({"PATTERNS:*", "OUTPUTS:<SOURCE>.x"}, {})), contains("can only stand in COMMAND"));
    CHECK_THAT(refusal(echo({}, {})), contains("a command without PATTERNS has no source"));
}

TEST_CASE("a program that fails, is not there or writes no depfile fails its job") {
    const auto messages = [](const Strings& arguments) {
        return Workbench(command_line({"OUTPUTS:out"}, arguments)).build(":tool").messages;
    };
    CHECK(messages({"sh", "-c", "exit 3"}) == "error: 'sh' exited with status 3\n");
    CHECK_THAT(messages({"no-such-tool"}), contains("error: ") && contains("no-such-tool"));
    CHECK(messages({"true", "<DEPFILE>"}) == "error: 'true' did not write <DEPFILE>\n");
}

TEST_CASE_METHOD(Depfiles, "a depfile's files become source dependencies") {
    for (const char* name : {"a b", "c#d", "e$f", "g:h", "assets/i"}) {
        write(name, "");
    }
    const Strings expected{path("a b"), path("assets/i"), path("c#d"), path("e$f"), path("g:h"), "i"};
    const std::string depfile =
        GENERATE("out: assets/a.d a\\ b c\\#d e$$f g:h assets/i\n",
                 "\xEF\xBB\xBF# made by a tool\r\nC:/o ut x : a\\ b \\\r\n\tc\\#d e$$f \\\r\n g\\:h\r\n\r\n"
                 "a\\ b:\r\nout: ./assets/../assets/i",
                 "out: a b c#d e$f g:h assets/i\n");
    const Built built = with(depfile);
    CHECK(built.messages.empty());
    CHECK(built.source_dependencies == expected);
}

TEST_CASE_METHOD(Depfiles, "a depfile that makes no sense is reported") {
    CHECK_THAT(with("a.h\nb.h\n").messages, contains("error: the depfile has a line that is not") && contains("a.h"));
    const Built absent = with("out: gone.h\n");
    CHECK(absent.messages == "warning: the depfile lists 'gone.h', which is not a file\n");
    CHECK(absent.source_dependencies == Strings{path("gone.h")});
}
