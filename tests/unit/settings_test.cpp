#include "tests/support/catch.hpp"

#include "core/folder.hpp"
#include "generator/project/settings.hpp"

#include <fmt/format.h>

#include <filesystem>

using namespace assetninja;

TEST_CASE("each setting is traced to the line that has the last word") {
    const TemporaryFolder folder(std::filesystem::temp_directory_path() / "settings-");
    write_file(folder.path() + "/assetninja.json", R"({"rules": [
        {"builder": "none", "settings": {"shader": {"defines": {"A": 2, "B": 2}, "debug": true}},
         "platforms": {"mobile": {"shader": {"debug": false}}}},
        {"match": ["*.frag", "!a.*"], "settings": {"shader": {"defines": {"A": 4}}}}]})");
    write_file(folder.path() + "/a.frag.asset.json", R"({"settings": {"shader": {"defines": {"B": [5]}}},
        "id": "hero"})");
    Target target;
    target.source_dirs = {folder.path()};
    target.settings = {"shader.defines.A=1", "shader.target=1.2"};
    target.platforms = {{Name("mobile")}};
    target.known_builders = {"shader"};
    Scan scan;
    scan.settings_files = {{SourcePath("a.frag.asset.json")}, {SourcePath("assetninja.json")}};

    std::vector<std::string> lines;
    for (const auto& [builder, key, value, file, line] :
         Settings(target, scan, 1).explain(SourcePath("a.frag"), target.platforms[0])) {
        lines.push_back(fmt::format("{} {}={} {}:{}", builder, key, value, name_of(file), line));
    }
    CHECK(lines ==
          std::vector<std::string>{R"( builder="none" assetninja.json:2)", R"( id="hero" a.frag.asset.json:2)",
                                   "shader debug=false assetninja.json:3", "shader defines.A=2 assetninja.json:2",
                                   "shader defines.B=[5] a.frag.asset.json:1", "shader target=1.2 SETTINGS:0"});
}
