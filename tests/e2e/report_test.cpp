#include "tests/support/answers.hpp"

#include <unistd.h>

namespace {

/// Its last build has 3 jobs built, 1 restored, 2 pruned, 1 failed and 1 waiting.
void build_with_all_outcomes(Project& project) {
    project.use_cache();
    write_chain(project);
    project.write("lost.job", makes("lost", "12345"));
    project.build();
    fs::remove(project.output_dir / "lost");
    project.write("type.job", read_bytes(project.file("type.job")) + "\n");
    project.write(awkward_name, std::string(3000, 'x'));
    project.write("bad.job", makes("bad", "", "'do': 'fail', 'say': '</script><img src=x onerror=alert(1)>'"));
    project.write("blocked.job", makes("blocked", "", needs("bad.job")));
    project.build_fails();
}

/// What the JavaScript function body `script` returns in the project's report, in headless Chromium.
nlohmann::json evaluate(Project& project, const std::string& script) {
    const fs::path page = project.root / "probed.html";
    write_bytes(page,
                read_bytes(project.build_dir / "assetninja-report.html") + "<script>" +
                    "const all = (query) => [...document.querySelectorAll(query)];"
                    "const texts = (query) => all(query).map((found) => found.textContent);"
                    "const type = (text) => { all('#search')[0].value = text; all('#search')[0].oninput(); };"
                    "const result = JSON.stringify((() => {" +
                    script +
                    "})());"
                    "document.documentElement.textContent = 'RESULT' + [...new TextEncoder().encode(result)] + 'END';"
                    "</script>");
    std::vector<std::string> command{"env",
                                     "HOME=" + project.root.string(),
                                     "chromium",
                                     "--headless",
                                     "--disable-gpu",
                                     "--disable-quic",
                                     "--no-first-run",
                                     "--disable-background-networking",
                                     "--disable-component-update",
                                     "--disable-sync",
                                     "--enable-logging=stderr",
                                     "--user-data-dir=" + (project.root / "profile").string(),
                                     "--dump-dom",
                                     page};
    if (geteuid() == 0) {
        command.emplace_back("--no-sandbox"); // it refuses to start otherwise
    }
    const std::string output = project.run(command).output;
    INFO(output.substr(0, 3000));
    REQUIRE_THAT(output, !contains("Uncaught") && contains(">RESULT"));
    const size_t start = output.find(">RESULT") + 7;
    const auto bytes = nlohmann::json::parse("[" + output.substr(start, output.find("END", start) - start) + "]");
    return nlohmann::json::parse(bytes.get<std::vector<unsigned char>>());
}

using Texts = std::vector<std::string>;

} // namespace

TEST_CASE("report gives the totals and the trace of the last build that did something") {
    Project project;
    project.write("a.txt", "");
    REQUIRE(project.configure().succeeded);
    CHECK_THAT(answer(project, {"report"}), contains("not up to date") && contains("assetninja-report.html"));
    project.remove("a.txt");
    build_with_all_outcomes(project);
    project.remove("bad.job");
    project.remove("blocked.job");

    const auto totals = ask_for_json(project, {"report"})[0];
    CHECK(std::vector<int>{totals["built"], totals["restored"], totals["pruned"], totals["failed"],
                           totals["waiting"]} == std::vector{3, 1, 2, 1, 1});
    CHECK(totals["bytes"]["desktop"]["file"] == 3000);
    CHECK_THAT(totals["diagnostics"][0].value("message", ""), contains("as told"));

    answer(project, {"report", "-o", project.root / "new/page.html", "--trace", project.root / "trace.json"});
    CHECK_THAT(read_bytes(project.root / "new/page.html"),
               contains("onerror") && !contains("<img") && !contains("<!--"));
    const auto trace = nlohmann::json::parse(read_bytes(project.root / "trace.json"));
    std::map<std::string, std::string> outcomes;
    for (const auto& event : trace["traceEvents"]) {
        if (event["ph"] == "X" && event["tid"] != 0) {
            outcomes[event["name"]] = event["args"]["outcome"];
            CHECK(event["dur"] > 0);
            CHECK(event.value("ts", 0) + event.value("dur", 0) <= 1000 * (totals.value("milliseconds", 0) + 1));
        }
    }
    CHECK(outcomes ==
          Files{{awkward_name, "built"}, {"bad.job", "failed"}, {"lost.job", "restored"}, {"type.job", "built"}});
}

TEST_CASE("the report's page works in a browser, and shows names as text", "[slow]") {
    Project project;
    build_with_all_outcomes(project);
    answer(project, {"report"});
    const auto seen = evaluate(project, R"(
        const seen = {totals: texts('.total b'), errors: texts('.diagnostic'), slowest: texts('#slowest .link'),
                      restored: texts('#restored .link'), pruned: texts('#pruned .link').sort()};
        all('#folders .link').find((link) => link.textContent === 'out/').click();
        seen.folder = texts('#folders td .link');
        type('OUT/us');
        seen.neighbours = texts('#asset .link');
        all('#asset .link')[0].click();
        seen.followed = texts('.asset-name');
        type('onerror');
        seen.found = texts('.asset-name');

        const timeline = new Timeline(readTarget({words: ['built'], assets: [], duration: 1000, workers: 1,
                                                  jobs: [['a', 0, 0, 0, 500, 500, 0, 0, 0]]}));
        document.body.append(timeline.canvas);
        timeline.paint();
        const {width} = timeline.canvas;
        const isPainted = (share) => timeline.canvas.getContext('2d').getImageData(width * share, 24, 1, 1).data[3] > 0;
        seen.painted = [isPainted(0.27), isPainted(0.77)];
        timeline.canvas.onwheel({preventDefault() {}, deltaY: -2000, offsetX: width});
        seen.zoomed = isPainted(0.27);
        return {...seen, title: document.title, images: document.images.length};)");
    CHECK(seen["totals"] == Texts{"3", "1", "2", "1", "3.0 KiB"});
    CHECK_THAT(seen["errors"][0].get<std::string>(), contains("</script><img src=x onerror=alert(1)>"));
    CHECK(seen["slowest"].size() == 5);
    CHECK(seen["restored"] == Texts{"lost.job"});
    CHECK(seen["pruned"] == Texts{"top.job", "user.job"});
    CHECK(seen["folder"] == Texts{"user"});
    CHECK(seen["neighbours"] == Texts{"type.job", "top.job"});
    CHECK(seen["followed"] == Texts{"type.job"});
    CHECK(seen["found"] == Texts{awkward_name});
    CHECK(seen["painted"] == std::vector{false, true});
    CHECK(seen["zoomed"] == true);
    CHECK(seen["title"] == "assets: AssetNinja report");
    CHECK(seen["images"] == 0);
}

TEST_CASE("the report's page stays small in a browser however many assets there are", "[slow]") {
    Project project;
    for (int i = 0; i < 20'000; ++i) {
        project.write(std::to_string(i % 100) + "/" + std::to_string(i) + ".txt", "");
    }
    project.build();
    answer(project, {"report"});
    const auto seen = evaluate(project, "type('/12345.'); return [all('*').length, texts('#results .link')];");
    CHECK(seen[0] < 1000);
    CHECK(seen[1] == Texts{"45/12345.txt"});
}
