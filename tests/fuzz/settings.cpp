// An assetninja.json, an .asset.json, and SETTINGS one to a line, with lines of "---" between them.
#include "generator/project/settings.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    std::vector<std::string> parts = split(bytes, "\n---\n");
    parts.resize(3, "{}");
    write_scratch("assetninja.json", parts[0]);
    write_scratch("ui/a.png.asset.json", parts[1]);
    Target target;
    target.source_dirs = {scratch_folder()};
    target.settings = parts[2] == "{}" ? std::vector<std::string>() : split(parts[2]);
    target.platforms = {{Name("mobile")}};
    target.builders = {{Name("copy")}};
    target.known_builders = {"copy", "shader", "texture"};
    Scan scan;
    scan.settings_files = {{SourcePath("assetninja.json")}, {SourcePath("ui/a.png.asset.json")}};

    const Settings settings(target, scan, 1);
    const SourcePath source("ui/a.png");
    const SourceSettings& found = settings.find(source, target.platforms[0]);
    for (const SettingOrigin& origin : settings.explain(source, target.platforms[0])) {
        require((origin.line == 0) == (origin.file == "SETTINGS"), "a setting from a file has a line");
    }
    apply_hints({}, "texture", found.json_for("texture"));
    if (!found.errors.empty()) {
        throw Error(found.errors[0].message);
    }
}

} // namespace assetninja
