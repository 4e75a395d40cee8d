// Asking the assetninja program about a project.
#pragma once

#include "tests/support/project.hpp"
#include "tests/support/script.hpp"

#include <nlohmann/json.hpp>

/// `arguments` start with the subcommand.
inline Build ask(Project& project, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "assetninja");
    arguments.insert(arguments.end(), {"-C", project.build_dir});
    return project.run(arguments);
}

/// It must succeed.
inline std::string answer(Project& project, const std::vector<std::string>& arguments) {
    const Build result = ask(project, arguments);
    INFO(result.output);
    REQUIRE(result.succeeded);
    return result.output;
}

/// It must print nothing else, not even a warning.
inline nlohmann::json ask_for_json(Project& project, std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const std::string output = ask(project, arguments).output;
    INFO(output);
    REQUIRE(nlohmann::json::accept(output));
    return nlohmann::json::parse(output);
}

/// SubId 0 of type.job has the text of both .inc files, and SubId 1 that of layout.inc alone. user.job needs SubId 1,
/// and top.job needs user.job.
inline void write_chain(const Project& project) {
    project.write("code.inc", "code");
    project.write("layout.inc", "layout");
    project.write("assetninja.json", json("{'rules': [{'match': '*.inc', 'builder': 'none'}]}"));
    project.write("type.job", json("{'jobs': [{'key': 'code', 'read': ['code.inc', 'layout.inc'], 'products': [" +
                                   product(0, "type.code", "") + "]}, {'key': 'layout', 'read': ['layout.inc'], " +
                                   "'products': [" + product(1, "type.layout", "", "'label': 'layout'") + "]}]}"));
    project.write("user.job", makes("out/user", "", needs("type.job", "'sub_ids': [1]")));
    project.write("top.job", makes("top", "", needs("user.job")));
}

/// Has all that means something to HTML, JSON, DOT or a shell.
constexpr auto awkward_name = "</script><img src=x onerror=document.title='run'><!-- \"\\N&amp; é.txt";
