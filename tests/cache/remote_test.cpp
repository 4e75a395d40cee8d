// Builds that share a cache through a server or a folder.

#include "tests/cache/rigs.hpp"
#include "tests/support/script.hpp"

#include <csignal>
#include <set>
#include <sstream>

namespace {

/// CI, which may write, and a laptop, which has the same sources.
struct Team {
    Team() {
        ci.write_sample();
        laptop.write_sample();
    }

    void share_through(const std::string& url) {
        ci.use_remote(url, "read-write");
        laptop.use_remote(url);
        const Build first = ci.build();
        REQUIRE_THAT(first.output, !contains("warning"));
    }

    void write_small_jobs(int count) const {
        for (int i = 0; i < count; ++i) {
            for (const Checkout* checkout : {&ci, &laptop}) {
                checkout->write(std::to_string(i) + ".job", makes(std::to_string(i), std::to_string(i)));
            }
        }
    }

    void log_in_to_s3(const std::string& endpoint) {
        for (Checkout* checkout : {&ci, &laptop}) {
            checkout->set("AWS_ENDPOINT_URL_S3", endpoint);
            checkout->set("AWS_REGION", "eu-west-1");
            checkout->set("AWS_ACCESS_KEY_ID", "team");
            checkout->set("AWS_SECRET_ACCESS_KEY", "s3cret");
            checkout->set("AWS_SESSION_TOKEN", "a-session");
        }
    }

    Server server;
    Checkout ci;
    Checkout laptop;
};

} // namespace

TEST_CASE_METHOD(Team, "a server with bazel-remote's rules takes all uploads, and they decode with protoc") {
    server.start_strict();
    share_through(server.url + "/a prefix"); // the server also refuses a request that has an Expect header
    CHECK(lines_with(server.log(), "PUT").size() == lines_with(server.log(), " 200 ").size());

    std::string decoded;
    for (const fs::path& file : files_in(server.files / "ac")) {
        decoded += run_tool({"sh", "-c", R"(protoc -I "$0" --decode=ActionResult action_result.proto < "$1")",
                             fs::path(REPOSITORY) / "tests/cache", file});
    }
    CHECK_THAT(decoded, contains("path: \"1.zst\""));
    for (const fs::path& blob : files_in(server.files / "cas")) {
        CHECK_THAT(decoded, contains("hash: \"" + blob.filename().string() +
                                     "\"\n    size_bytes: " + std::to_string(fs::file_size(blob))));
    }

    laptop.check_restores(ci);
    server.stop();
    laptop.use_remote("");
    laptop.forget_build();
    laptop.check_restores(ci); // from what the first build brought home
}

TEST_CASE_METHOD(Team, "nginx serves the cache over TLS, with the manual's configuration") {
    server.start_nginx();
    ci.set("ASSETNINJA_REMOTE_CA_FILE", server.certificate());
    write_bytes(ci.beside("netrc"), "machine 127.0.0.1 login ci password s3cret\n");
    share_through(server.url);

    const Strings warnings = laptop.build_despite_trouble(ci);
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings.front(), contains("certificate"));

    laptop.forget_build();
    fs::remove_all(laptop.cache_dir);
    laptop.set("ASSETNINJA_REMOTE_CA_FILE", server.certificate());
    laptop.check_restores(ci);

    laptop.use_remote(server.url, "read-write");
    laptop.write("new.job", makes("new", "new"));
    CHECK_THAT(laptop.build().output, contains("without writing to the remote cache") && contains("401"));
}

TEST_CASE_METHOD(Team, "a shared folder serves the cache") {
    share_through(GENERATE("", "file://") + server.files.string());
    laptop.check_restores(ci);
}

TEST_CASE_METHOD(Team, "S3 serves the cache, and checks the signatures", "[slow]") {
    const int port = free_port();
    const std::string address = "127.0.0.1:" + std::to_string(port);
    fs::create_directory(server.files / "bucket");
    server.start({"rclone", "serve", "s3", "--addr", address, "--auth-key", "team,s3cret", "--config", "",
                  "--cache-dir", server.folder / "rclone", server.files});
    wait_for_listener(port);
    log_in_to_s3("http://" + address);
    share_through("s3://bucket/my game+é");
    CHECK_FALSE(files_in(server.files / "bucket/my game+é/cas").empty());
    laptop.check_restores(ci);

    laptop.forget_build();
    fs::remove_all(laptop.cache_dir);
    laptop.set("AWS_SECRET_ACCESS_KEY", "wrong");
    const Strings warnings = laptop.build_despite_trouble(ci);
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings.front(), contains("'s3://bucket/my game+é'") && contains("AWS_SECRET_ACCESS_KEY"));
}

TEST_CASE_METHOD(Team, "a build only reads unless it is told to write, and then it also uploads its local hits") {
    server.start_strict();
    ci.use_remote(server.url, "");
    ci.build();
    CHECK_THAT(server.log(), contains("GET") && !contains("PUT"));

    ci.forget_build();
    share_through(server.url);
    laptop.check_restores(ci);

    const size_t uploads = lines_with(server.log(), "PUT /game/cas").size();
    ci.forget_build();
    ci.build();
    CHECK(lines_with(server.log(), "PUT /game/cas").size() == uploads);
}

TEST_CASE_METHOD(Team, "damage to a remote cache costs the jobs once, and a writer repairs it") {
    share_through(server.files); // a folder checks nothing, and neither does nginx
    const std::string kind = GENERATE("ac", "cas");
    const std::string harm = GENERATE("cut", "alter", "remove");
    CAPTURE(kind, harm);
    for (const fs::path& file : files_in(server.files / kind)) {
        spoil(file, harm);
    }
    laptop.use_remote(server.files, "read-write");
    CHECK(laptop.build_despite_trouble(ci).empty());

    ci.forget_build();
    fs::remove_all(ci.cache_dir);
    ci.check_restores(laptop);
}

TEST_CASE_METHOD(Team, "a writer that hits locally replaces the blobs that the remote cache has lost or cut short") {
    share_through(server.files);
    const std::string harm = GENERATE("cut", "remove");
    for (const fs::path& file : files_in(server.files / "cas")) {
        spoil(file, harm);
    }
    ci.forget_build();
    ci.build();
    laptop.check_restores(ci);
}

TEST_CASE_METHOD(Team, "a server that is dead, silent, endless or refusing costs one warning") {
    server.start_strict();
    share_through(server.url);
    const Strings fault = GENERATE(Strings{}, Strings{"--fault=refuse"}, Strings{"--fault=die"},
                                   Strings{"--fault=endless"}, Strings{"--delay=3600"});
    CAPTURE(fault);
    fault.empty() ? server.stop() : server.start_strict(fault);
    laptop.use_remote(server.url, "read-write");

    const Strings warnings = laptop.build_despite_trouble(ci);
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings.front(), contains("without the remote cache '" + server.url + "'"));
    laptop.use_remote("");
    laptop.forget_build();
    laptop.check_restores(ci); // nothing half-downloaded has stayed
}

TEST_CASE_METHOD(Team, "a blob that nginx refuses as too large costs only its own result, and is told") {
    write_small_jobs(40);
    server.start_nginx(/*has_default_limit=*/true);
    write_bytes(ci.beside("netrc"), "machine 127.0.0.1 login ci password s3cret\n");
    for (Checkout* checkout : {&ci, &laptop}) {
        checkout->set("ASSETNINJA_REMOTE_CA_FILE", server.certificate());
        checkout->use_remote(server.url, checkout == &ci ? "read-write" : "read");
    }
    CHECK_THAT(ci.build().output, contains("warning: 1 request to the remote cache") && contains("1.4 MiB") &&
                                      contains("client_max_body_size"));
    CHECK(laptop.build().jobs_run == Jobs{"c.job", "plain.txt"});
}

TEST_CASE_METHOD(Team, "every result arrives despite a burst of 503, or requests that fail, stall or are refused") {
    write_small_jobs(60);
    server.start_strict({GENERATE("--fault=burst", "--flaky=0.05")});
    share_through(server.url);
    CHECK_THAT(server.log(), contains(" 503 ") || contains(" 500 "));
    CHECK(laptop.build().jobs_run == Checkout::only_the_copy);
}

TEST_CASE_METHOD(Team, "an upload that stalls every time costs only its own result") {
    for (const Checkout* checkout : {&ci, &laptop}) {
        checkout->remove("c.job"); // a large upload is given more time
    }
    write_small_jobs(60);
    server.start_strict({"--fault=stall-one"});
    ci.use_remote(server.url, "read-write");
    CHECK_THAT(ci.build().output, contains("warning: 1 request to the remote cache") && contains("does not answer"));
    server.start_strict();
    laptop.use_remote(server.url);
    CHECK(laptop.build().jobs_run.size() <= 2);
}

TEST_CASE_METHOD(Team, "a reply to an upload that never ends does not hold the build") {
    server.start_strict({"--fault=endless-put"});
    share_through(server.url);
}

TEST_CASE_METHOD(Team, "S3 gets a prefix encoded and signed, and its refusals are explained") {
    server.start_strict({"--s3"});
    log_in_to_s3(server.url.substr(0, server.url.rfind('/')));
    ci.set("AWS_SECRET_ACCESS_KEY", "s3cret\r\n");
    share_through("s3://bucket/my game+é/100%/a%2bb");
    CHECK_THAT(server.log(), contains("PUT /bucket/my%20game%2B%C3%A9/100%25/a%2Bb/cas/"));
    laptop.check_restores(ci);

    const auto complaint_with = [&](const std::string& variable, const std::string& value) {
        const Strings environment = laptop.environment;
        laptop.forget_build();
        fs::remove_all(laptop.cache_dir);
        laptop.set(variable, value);
        const std::string output = laptop.build().output;
        laptop.environment = environment;
        CHECK_THAT(output, contains("without the remote cache") && !contains("a-session"));
        return output;
    };
    CHECK_THAT(complaint_with("ASSETNINJA_REMOTE_CACHE", "s3://buckte"), contains("there is no such bucket"));
    CHECK_THAT(complaint_with("AWS_REGION", "us-east-2"), contains("AWS_REGION") && contains("is 'eu-west-1'"));
    CHECK_THAT(complaint_with("AWS_SECRET_ACCESS_KEY", "wrong"), contains("AWS_SECRET_ACCESS_KEY is not the secret"));

    laptop.set("AWS_SESSION_TOKEN", "a-session\r\nHost: other");
    CHECK_THAT(laptop.run({"assetninja", "cache", "stats"}).output,
               contains("error: AWS_SESSION_TOKEN has a line break") && !contains("a-session"));
}

TEST_CASE("each checkout in the manual's GitHub recipes fetches what Git LFS holds") {
    const std::string manual = read_bytes(REPOSITORY "/docs/caching.md");
    REQUIRE_FALSE(lines_with(manual, "actions/checkout").empty());
    CHECK(lines_with(manual, "  lfs: true").size() == lines_with(manual, "actions/checkout").size());
}

TEST_CASE_METHOD(Team, "a server that dies during an upload is not taken for one that refuses uploads") {
    server.start_strict({"--fault=die-at-put"});
    ci.use_remote(server.url, "read-write");
    const Strings warnings = lines_with(ci.build().output, "assetninja: warning");
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings.front(), contains("without the remote cache '" + server.url + "'"));
}

TEST_CASE_METHOD(Team, "Ctrl-C during a download leaves no part of it, and blames nobody") {
    server.start_strict();
    share_through(server.url);
    server.start_strict({"--fault=stall"});
    laptop.use_remote(server.url);
    laptop.configure();
    Program build({fs::path(PACKAGE_PREFIX) / "bin/assetninja", "build", "-C", laptop.build_dir},
                  laptop.beside("output"), laptop.environment);
    wait_until([&] { return !lines_with(server.log(), "GET /game/cas").empty(); });
    build.signal(SIGINT);
    CHECK_FALSE(build.wait());
    CHECK_THAT(build.output(), contains("error: interrupted") && !contains("warning"));
    for (const fs::path& file : files_in(laptop.cache_dir)) {
        CHECK(file.extension() != ".part");
    }
}

TEST_CASE_METHOD(Team, "a server that refuses uploads still gives hits") {
    server.start_strict();
    share_through(server.url);
    server.start_strict({"--fault=refuse-put"});
    laptop.use_remote(server.url, "read-write");
    laptop.write("0.job", makes("new", "new"));
    const Build build = laptop.build();
    CHECK(build.jobs_run == Jobs{"0.job", "plain.txt"});
    CHECK(lines_with(build.output, "warning").size() == 1);
}

TEST_CASE_METHOD(Team, "a disk that fills up during a download does not fail the build") {
    share_through(server.files);
    laptop.configure();
    laptop.fill_disk_after(100'000);
    const Strings warnings = laptop.build_despite_trouble(ci);
    REQUIRE_FALSE(warnings.empty());
    CHECK_THAT(warnings.front(), contains("no space left"));
}

TEST_CASE_METHOD(Team, "credentials reach the server and nothing else") {
    server.start_strict({"--token=s3cret"});
    ci.set("ASSETNINJA_REMOTE_TOKEN", "s3cret");
    share_through(server.url);
    laptop.use_remote("http://me:s3cret@" + server.url.substr(std::string("http://").size()));

    const std::string output = laptop.build().output + laptop.run({"assetninja", "cache", "stats"}).output;
    CHECK_THAT(output, contains("401") && !contains("s3cret"));
    for (const fs::path& folder : {ci.build_dir, ci.cache_dir, laptop.build_dir, laptop.cache_dir, server.files}) {
        for (const fs::path& file : files_in(folder)) {
            CAPTURE(file);
            CHECK(read_bytes(file).find("s3cret") == std::string::npos);
        }
    }
}

TEST_CASE_METHOD(Team, "downloads go many at a time on kept connections, even with one job at a time") {
    write_small_jobs(150);
    server.start_strict();
    share_through(server.url);
    server.start_strict({"--delay=0.05"});
    laptop.use_remote(server.url);
    laptop.set("ASSETNINJA_JOBS", "1");
    CHECK(laptop.build().jobs_run == Checkout::only_the_copy);

    std::set<std::string> connections;
    int most_at_once = 0;
    for (const std::string& line : lines_with(server.log(), "GET /game/cas")) {
        std::string word;
        int at_once = 0;
        std::istringstream(line) >> word >> word >> word >> word >> at_once;
        connections.insert(word);
        most_at_once = std::max(most_at_once, at_once);
    }
    CHECK(most_at_once >= 16);
    CHECK(connections.size() <= 96);
}
