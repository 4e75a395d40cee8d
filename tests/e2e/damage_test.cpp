// Damaged files and killed processes.

#include "tests/support/project.hpp"
#include "tests/support/script.hpp"

#include <csignal>
#include <random>
#include <thread>

using namespace std::chrono_literals;

namespace {

/// Copies, dependents and an intermediate, whose bytes, paths and number all vary with `version`.
void write_version(const Project& project, unsigned version) {
    const std::string v = std::to_string(version);
    const std::string text = v + std::string(20000, '.') + v;
    fs::remove_all(project.file("copies"));
    for (unsigned i = 0; i < 6 + version % 3; ++i) {
        project.write("copies/" + v + "/" + std::to_string(i) + ".txt", v);
        project.write(std::to_string(i % 6) + ".job",
                      makes("out/" + std::to_string(i % 6), text, needs("copies/*/0.txt")));
    }
    project.write("generator.job",
                  job(product(0, "gen" + std::to_string(version % 2) + ".txt", v, "'intermediate': true")));
    project.write("all.job", makes("all", "", needs("gen*.txt")));
}

void wait_for_no_process(const Project& project) {
    wait_until([&] { return project.processes().empty(); });
}

void kill_at_random(int kills) {
    Project project;
    std::mt19937 random(kills); // NOLINT(cert-msc51-cpp)
    write_version(project, 0);
    project.build();
    auto longest_delay = 20ms;
    for (int hits = 0; hits < kills;) {
        const unsigned version = random() % 5;
        write_version(project, version);
        const std::string victim = std::array{"assetninja", "ninja", "puppet", "assetninja-rest"}.at(hits % 4);
        CAPTURE(hits, victim, version);
        const auto ninja = project.start();
        std::this_thread::sleep_for(std::chrono::microseconds(random() % (longest_delay.count() * 1000)));
        bool hit = false;
        for (bool is_running = true; is_running && !hit;) {
            const std::vector<RunningProcess> processes = project.processes();
            is_running = !processes.empty();
            for (const RunningProcess& process : processes) {
                hit = hit || (process.name == victim && process.id != ninja->id() && kill(process.id, SIGKILL) == 0);
            }
        }
        // The delays follow the length of a build, however busy the machine is.
        longest_delay = hit ? longest_delay + 5ms : std::max(longest_delay - 10ms, 5ms);
        hits += hit ? 1 : 0;
        project.finish(*ninja);
        for (const auto& [path, bytes] : project.products()) {
            if (path.starts_with("out/") && !path.ends_with('/')) {
                REQUIRE(bytes == bytes[0] + std::string(20000, '.') + bytes[0] + "(" + bytes[0] + ")");
            }
        }
        if (random() % 2 == 0) {
            write_version(project, random() % 5);
        }
        project.check_right();
        wait_for_no_process(project);
        for (const auto& entry : fs::directory_iterator(project.output_dir)) {
            REQUIRE_THAT(entry.path().filename().string(), !contains("staging"));
        }
    }
}

} // namespace

TEST_CASE("a product is edited by hand or deleted") {
    Project project;
    project.write("a.txt", "good");
    project.write("b.job", makes("b", "", needs("a.txt")));
    project.build();
    const auto time = fs::last_write_time(project.output_dir / "a.txt");
    write_bytes(project.output_dir / "a.txt", "evil");
    fs::last_write_time(project.output_dir / "a.txt", time);
    CHECK(project.check_right().jobs_run == Jobs{"a.txt"});
    fs::remove(project.output_dir / "a.txt");
    CHECK(project.check_right().jobs_run == Jobs{"a.txt"});
    fs::remove_all(project.output_dir);
    CHECK(project.check_right().jobs_run == Jobs{"a.txt", "b.job"});
}

TEST_CASE("the database, the Ninja log, the catalog or the ownership list is truncated, garbled or deleted") {
    Project project;
    unsigned version = 0;
    write_version(project, version);
    project.build();
    const fs::path state = project.build_dir / ".assetninja/assets";
    for (const fs::path& file : {state / "records.db", state / ".ninja_log", project.output_dir / "assets.catalog",
                                 project.output_dir / ".assetninja-owned"}) {
        for (const std::string damage : {"emptied", "halved", "garbled", "deleted"}) {
            CAPTURE(file, damage);
            std::string bytes = read_bytes(file);
            for (size_t i = bytes.size() / 2; i < bytes.size() && damage == "garbled"; i += 97) {
                bytes[i] ^= 1;
            }
            write_bytes(file, bytes.substr(0, damage == "emptied" ? 0 : bytes.size() / (damage == "halved" ? 2 : 1)));
            if (damage == "deleted") {
                fs::remove(file);
            }
            write_version(project, ++version);
            project.check_right();
        }
    }
}

TEST_CASE("`ninja clean` makes the next build start afresh, and that touches no product") {
    Project project;
    project.write("a.txt", "A");
    project.build();
    const auto times = project.product_times();
    REQUIRE(project.run({NINJA_COMMAND, "-C", project.build_dir, "clean"}).succeeded);
    CHECK(project.check_right().jobs_run == Jobs{"a.txt"});
    CHECK(project.product_times() == times);
}

TEST_CASE("the build, Ninja, an edge or a builder is killed at a random moment") {
    kill_at_random(20);
}

TEST_CASE("the same, 200 times over", "[slow]") {
    kill_at_random(200);
}

TEST_CASE("Ctrl-C ends a build at once, leaves no process, and keeps the finished work") {
    Project project;
    const std::string gate = project.root / "gate";
    project.write("a.job", makes("a", "A", "'do': 'leave a child'"));
    project.write("b.job", makes("b", "B", "'gate': '" + gate + "', " + needs("a.job")));
    const auto ninja = project.start();
    wait_until([&] { return fs::exists(gate + ".reached"); });
    const auto start = std::chrono::steady_clock::now();
    ninja->signal(SIGINT);
    CHECK_FALSE(project.finish(*ninja).succeeded);
    wait_for_no_process(project);
    CHECK(std::chrono::steady_clock::now() - start < 1s);

    write_bytes(gate + ".open", "");
    CHECK(project.check_right().jobs_run == Jobs{"b.job"});
}

TEST_CASE("two builds start at once in one folder") {
    Project project;
    const std::string gate = project.root / "gate";
    project.write("a.job", makes("a", "A", "'gate': '" + gate + "'"));
    REQUIRE(project.configure().succeeded);
    const auto first = project.start();
    const auto second = project.start();
    wait_until(
        [&] { return (first->output() + second->output()).find("waiting for another build") != std::string::npos; });
    write_bytes(gate + ".open", "");
    CHECK(first->wait());
    const Build both = project.finish(*second);
    CHECK(both.succeeded);
    CHECK(both.jobs_run == Jobs{"a.job"});
    project.check_right();
}
