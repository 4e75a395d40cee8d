// Which jobs an edit to art runs, and which products it touches.
#include "tests/support/project.hpp"

namespace {

const std::string stock = "add_asset_target(assets ALL SOURCE_DIRS assets)";

/// A TGA file of one grey texel.
std::string grey(char value) {
    return std::string("\0\0\3\0\0\0\0\0\0\0\0\0\1\0\1\0\10\0", 18) + value;
}

void write_crate(const Project& project) {
    project.write("crate.obj", "mtllib crate.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Wood\nf 1 2 3\n");
    project.write("crate.mtl", "newmtl Wood\nKd 1 0 0\nmap_Ke glow.tga\n");
    project.write("glow.tga", grey(1));
}

/// Runs `edit` and a build, and returns the paths that the build has written.
std::vector<std::string> touched_by(Project& project, const std::function<void()>& edit) {
    auto before = project.product_times();
    edit();
    project.check_right();
    std::vector<std::string> touched;
    for (const auto& [path, time] : project.product_times()) {
        if (before[path] != time && fs::is_regular_file(project.output_dir / path) && path != "assets.catalog") {
            touched.push_back(path);
        }
    }
    return touched;
}

} // namespace

TEST_CASE("a material's colour and its texture touch nothing else of the model") {
    Project project(stock);
    write_crate(project);
    project.build();

    const auto touched = touched_by(project, [&] { project.edit("crate.mtl", "Kd 1 0 0", "Kd 0 1 0"); });
    REQUIRE(touched.size() == 1);
    CHECK_THAT(touched[0], contains("material_Wood"));
    CHECK(touched_by(project, [&] { project.write("glow.tga", grey(2)); }) ==
          std::vector<std::string>{"glow.tga.ktx2"});

    project.write("glow.tga", grey(3));
    const Build painted = project.build();
    CHECK(painted.planned == Jobs{"glow.tga", "glow.tga"});   // without its hint, and with it
    CHECK(painted.jobs_run == Jobs{"crate.obj", "glow.tga"}); // of the model's two jobs, that of the materials
}

TEST_CASE("a model follows its texture when that goes, moves or gets another use") {
    Project project(stock);
    write_crate(project);
    project.build();
    project.remove("glow.tga");
    CHECK_THAT(project.build_fails().output, contains("cannot find the texture 'glow.tga'"));
    project.write("textures/glow.tga", grey(1));
    project.check_right();
    project.edit("crate.mtl", "map_Ke", "map_Pr glow.tga\nmap_Ke");
    project.check_right();
    CHECK(project.products().contains("textures/glow.tga.data.ktx2"));
}

TEST_CASE("an archive is written only when its members or their bytes change") {
    Project project(stock);
    write_crate(project);
    project.write("base.pack", R"({"assets": ["glow.tga"]})");
    project.write("level.pack", R"({"assets": ["crate.obj", "*.txt"], "without": ["base.pack"]})");
    project.build();
    const auto archives_written = [&] {
        Jobs jobs = project.check_right().jobs_run;
        std::erase_if(jobs, [](const std::string& source) { return !source.ends_with(".pack-contents"); });
        return jobs;
    };

    project.write("glow.tga", grey(2));
    CHECK(archives_written() == Jobs{"base.pack-contents"});
    project.edit("level.pack", "{", "// The first level.\n{");
    project.write("unused.bin", "U");
    CHECK(archives_written().empty());
    project.write("notes.txt", "N");
    CHECK(archives_written() == Jobs{"level.pack-contents"});
    project.remove("notes.txt");
    CHECK(archives_written() == Jobs{"level.pack-contents"});
    project.edit("base.pack", "\"glow.tga\"", "");
    CHECK(archives_written() == Jobs{"base.pack-contents", "level.pack-contents"});
}
