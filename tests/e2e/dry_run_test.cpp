#include "tests/support/answers.hpp"

TEST_CASE("a dry run says what would run, what may be pruned and what would go") {
    Project project;
    write_chain(project);
    project.write("old.txt", "");
    project.build();
    CHECK(answer(project, {"build", "--dry-run"}) == "assets: up to date\n");

    project.write("layout.inc", "new");
    project.rename("old.txt", "new.txt");
    CHECK(answer(project, {"build", "--dry-run"}) ==
          "would run 'new.txt': it has not been built yet\n"
          "may prune 'top.job': SubId 0 of 'user.job' may change\n"
          "would run 'type.job' (builder 'puppet', job 'code'): 'layout.inc', which it reads, changed\n"
          "would run 'type.job' (builder 'puppet', job 'layout'): 'layout.inc', which it reads, changed\n"
          "may prune 'user.job': SubId 1 (layout) of 'type.job' may change\n"
          "would remove 'old.txt': nothing makes it any more\n"
          "assets: would run 3, may prune 2, would remove 1\n");
    CHECK_THAT(answer(project, {"build", "--dry-run", "user.job"}),
               contains("job 'layout'") && contains("would run 1, may prune 1"));
    const auto deeds = ask_for_json(project, {"build", "--dry-run"});
    REQUIRE(deeds.size() == 6);
    CHECK(deeds[1]["action"] == "may_prune");
    CHECK(deeds[2]["reasons"][0]["subject"] == "layout.inc");
    CHECK(deeds[5]["path"] == "old.txt");
    CHECK(project.check_right().jobs_run == Jobs{"new.txt", "top.job", "type.job", "type.job", "user.job"});

    project.write("user.job", makes("out/user", "", needs("gone.job")));
    const Build doomed = ask(project, {"build", "--dry-run"});
    CHECK_FALSE(doomed.succeeded);
    CHECK_THAT(doomed.output, contains("would fail 'user.job'") && contains("there is no source 'gone.job'") &&
                                  contains("would wait 'top.job'") && !contains("remove"));
}

TEST_CASE("a dry run tells of the products of a platform that has gone") {
    Project project("add_asset_target(assets ALL SOURCE_DIRS assets PLATFORMS one two)");
    project.write("a.txt", "a");
    project.build();
    project.set_cmake("add_asset_target(assets ALL SOURCE_DIRS assets PLATFORMS one)");
    REQUIRE(project.configure().succeeded);
    CHECK_THAT(answer(project, {"build", "--dry-run"}), contains("remove 'two/a.txt'") && contains("would remove 2"));
    CHECK_THAT(project.build().output, contains("2 removed"));
}

TEST_CASE("a dry run of a first build makes nothing") {
    Project project("add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS puppet copy PLATFORMS pc phone)");
    project.write("a.txt", "");
    project.write("1.chain", "");
    project.write("late.job", makes("late", "", needs("0.chain")));
    REQUIRE(project.configure().succeeded);
    const Build dry = ask(project, {"build", "--dry-run"});
    CHECK(dry.succeeded);
    CHECK(dry.jobs_run.empty());
    CHECK_THAT(dry.output, contains("would run 'a.txt' (pc)") && contains("would restore 'a.txt' (phone)") &&
                               contains("undecided '0.chain' (pc)"));
    CHECK(project.products().empty());
    CHECK_THAT(project.build().output, contains("copied as they are"));
}

TEST_CASE("no answer changes the products, the records or the journal") {
    Project project;
    write_chain(project);
    project.write("1.chain", "");
    project.build();
    project.write("user.job", makes("out/user", "new", needs("type.job")));
    project.remove("1.chain");
    const fs::path state = project.build_dir / ".assetninja/assets";
    const auto before = std::tuple(read_tree(state), read_tree(project.output_dir), project.product_times());

    for (const std::vector<std::string>& question : std::vector<std::vector<std::string>>{
             {"build", "--dry-run"}, {"explain", "top"}, {"graph"}, {"report"}, {"verify"}, {"cache", "keys"}}) {
        INFO(question.front());
        CHECK_FALSE(ask(project, question).planned.empty());
        CHECK((std::tuple(read_tree(state), read_tree(project.output_dir), project.product_times()) == before));
    }
    const Build build = project.check_right();
    CHECK(build.jobs_run == Jobs{"top.job", "user.job"});
    CHECK(build.planned == Jobs{"user.job"});
    CHECK_THAT(answer(project, {"explain", "user.job"}), contains("'user.job' changed"));
}
