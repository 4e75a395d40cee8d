// Builds that take more than one machine: shards, and builders behind a launcher.

#include "tests/cache/rigs.hpp"
#include "tests/support/script.hpp"

#include <array>
#include <cstring>
#include <sstream>

#include <pwd.h>
#include <unistd.h>

namespace {

void write_many(const Checkout& checkout) {
    checkout.write_sample();
    for (int i = 0; i < 30; ++i) {
        const std::string name = "many/" + std::to_string(i);
        checkout.write(name + ".job", makes(name, name, i % 10 == 0 ? needs("b.job") : ""));
    }
    checkout.write("reads_a_copy.job", makes("copied", "", needs("plain.txt")));
    checkout.write("closure.job", makes("closure", "", needs("b.job", "'closure': true")));
    checkout.write("late.job", makes("late", "", needs("made.job")));
    checkout.write("unread.txt", "only copied");
}

Build build_shard(Checkout& checkout, const std::string& shard) {
    return checkout.run({"assetninja", "build", "-C", checkout.build_dir, "--shard", shard});
}

/// A controller and two nodes with one CPU each, all on loopback and as this user.
class Slurm {
public:
    Slurm() {
        const std::array ports{free_port(), free_port(), free_port()};
        const std::string folder = daemons_[0].folder;
        const std::string user = getpwuid(getuid())->pw_name;
        std::array<char, 256> name{};
        gethostname(name.data(), name.size() - 1);
        const std::string address = run_tool({"getent", "ahostsv4", name.data()});
        const std::string loopback = address.substr(0, address.find(' '));
        INFO("Slurm listens on the host name's address, and this cluster asks for no password");
        REQUIRE(loopback.starts_with("127."));
        const std::string host = std::strtok(name.data(), ".");
        std::ostringstream text;
        text << "ClusterName=test\nSlurmctldHost=" << host << "(" << loopback << ")\nSlurmctldPort=" << ports[0]
             << "\nSlurmUser=" << user << "\nSlurmdUser=" << user << "\nStateSaveLocation=" << folder
             << "/files\nSlurmctldPidFile=" << folder << "/pid\nSlurmdPidFile=" << folder
             << "/%n.pid\nSlurmdSpoolDir=" << folder << "/%n\n"
             << "AuthType=auth/none\nCredType=cred/none\nProctrackType=proctrack/pgid\nMpiDefault=none\n"
                "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny\nSelectType=select/cons_tres\n"
                "SelectTypeParameters=CR_CPU\nSchedulerParameters=sched_interval=1\nMailProg=/bin/true\n"
                "SlurmdParameters=config_overrides\nPartitionName=all Nodes=ALL Default=YES\n";
        for (const int node : {1, 2}) {
            text << "NodeName=node" << node << " NodeAddr=" << loopback << " CPUs=1 Port=" << ports.at(node) << "\n";
        }
        write_bytes(config(), text.str());
        const Strings environment{"SLURM_CONF=" + config()};
        daemons_[0].start({SLURMCTLD_COMMAND, "-D"}, environment);
        wait_until([&] { return !lines_with(daemons_[0].log(), "Running as primary controller").empty(); });
        daemons_[1].start({SLURMD_COMMAND, "-D", "-N", "node1"}, environment);
        daemons_[2].start({SLURMD_COMMAND, "-D", "-N", "node2"}, environment);
        wait_until([&] { return lines_with(run_tool({"sinfo", "-N"}, environment), "idle ").size() == 2; });
    }

    std::string config() const { return daemons_[0].folder / "slurm.conf"; }

private:
    std::array<Server, 3> daemons_;
};

} // namespace

TEST_CASE("shards divide the jobs, and a plain build after them runs no cacheable one") {
    Server server;
    server.start_strict();
    for (const char* shard : {"1/3", "2/3", "3/3"}) {
        Checkout runner;
        write_many(runner);
        runner.use_remote(server.url, "read-write");
        runner.configure();
        const Build build = build_shard(runner, shard);
        INFO(build.output);
        REQUIRE(build.succeeded);
        CHECK(build.jobs_run.size() > 3);
        CHECK(build.jobs_run.size() < 22);
        CHECK(std::ranges::count(build.jobs_run, "unread.txt") == 0);
    }
    Checkout last;
    write_many(last);
    last.use_remote(server.url);
    CHECK(last.build().jobs_run == Jobs{"plain.txt", "unread.txt"});
    last.check_equals_clean_build();
}

TEST_CASE("a shard leaves the output folder and its catalog as they are") {
    Checkout project;
    write_many(project);
    project.build();
    const Files before = read_tree(project.output_dir);
    project.remove("c.job");
    project.edit("a.job", "one", "edited");

    REQUIRE(build_shard(project, "1/2").succeeded);
    project.set("ASSETNINJA_SHARD", "2/2");
    project.build();
    project.set("ASSETNINJA_SHARD", "");
    CHECK((read_tree(project.output_dir) == before));
    CHECK(project.check_right().jobs_run.empty());
}

TEST_CASE("one shard reports a job that fails, and a shard that makes no sense is refused") {
    Checkout project;
    project.write("a.job", makes("a", "a", "'do': 'fail'"));
    project.configure();
    CHECK(build_shard(project, "1/2").succeeded != build_shard(project, "2/2").succeeded);
    for (const char* shard : {"0/2", "3/2", "1", "1/2x"}) {
        CHECK_THAT(build_shard(project, shard).output, contains("error: --shard"));
    }
    project.set("ASSETNINJA_CACHE", "off");
    CHECK_THAT(build_shard(project, "1/2").output, contains("the cache is off"));
}

TEST_CASE("a launcher runs the jobs, and is no part of their keys") {
    Checkout local;
    Checkout launched;
    local.write_sample();
    launched.write_sample();
    launched.write("../launch.sh", "\"$@\" | tee -a \"$0.log\"\n");
    launched.set_cmake("set(ASSETNINJA_BUILDER_LAUNCHER sh ${CMAKE_SOURCE_DIR}/launch.sh)\n"
                       "add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS puppet copy)");
    launched.build();
    wait_until([&] { return lines_with(read_bytes(launched.file("../launch.sh.log")), "{").size() == 5; });

    local.share_cache_of(launched);
    local.check_restores(launched);
}

TEST_CASE("a build through srun equals a local one, with more builders than the cluster has CPUs", "[slow]") {
    const Slurm slurm;
    Checkout project("add_asset_command(node PATTERNS *.where OUTPUTS <STEM>.out COMMAND sh -c\n"
                     "    [[echo \"on $SLURMD_NODENAME\"; sleep 1; cp \"$0\" \"$1\"]] <SOURCE> <OUTPUT>\n"
                     "    ENVIRONMENT SLURMD_NODENAME)\n"
                     "add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS node puppet copy)");
    write_many(project);
    project.write("long.job", makes("long", std::string(300'000, 'x')));
    for (const char* name : {"1.where", "2.where", "3.where", "4.where"}) {
        project.write(name, name);
    }
    project.set("SLURM_CONF", slurm.config());
    project.set("ASSETNINJA_BUILDER_LAUNCHER", "srun;--quiet;--ntasks=1");
    const Build build = project.build();
    CHECK_THAT(build.output, contains("on node1") && contains("on node2"));

    project.set("ASSETNINJA_BUILDER_LAUNCHER", "");
    project.check_equals_clean_build();
}
