#include "tests/cache/rigs.hpp"

#include "tests/support/script.hpp"

#include <regex>
#include <sstream>

#include <arpa/inet.h>
#include <unistd.h>

namespace {

/// Calls `bind` or `connect` for a port on loopback. Returns the socket's own port, or 0 if that fails.
int try_port(int (*call)(int, const sockaddr*, socklen_t), int port) {
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const bool succeeded = call(probe, generic, size) == 0 && getsockname(probe, generic, &size) == 0;
    close(probe);
    return succeeded ? ntohs(address.sin_port) : 0;
}

std::string nginx_server_in_manual() {
    const std::string manual = read_bytes(REPOSITORY "/docs/caching.md");
    const size_t start = manual.find("server {", manual.find("```nginx"));
    REQUIRE(start != std::string::npos);
    return manual.substr(start, manual.find("```", start) - start);
}

} // namespace

Checkout::Checkout(const std::string& cmake, Options options)
    : Project(cmake, std::move(options)), cache_dir(beside("cache")) {
    use_cache();
    set("ASSETNINJA_CACHE_DIR", cache_dir);
    set("NETRC", beside("netrc"));
    set("no_proxy", "*");
}

void Checkout::set(const std::string& name, const std::string& value) {
    std::erase_if(environment, [&](const std::string& entry) { return entry.starts_with(name + "="); });
    environment.push_back(name + "=" + value);
}

void Checkout::share_cache_of(const Checkout& other) {
    cache_dir = other.cache_dir;
    set("ASSETNINJA_CACHE_DIR", cache_dir);
}

void Checkout::use_remote(const std::string& url, const std::string& mode) {
    set("ASSETNINJA_REMOTE_CACHE", url);
    set("ASSETNINJA_REMOTE_MODE", mode);
}

void Checkout::write_sample() const {
    std::string large; // over nginx's default limit, even when compressed
    for (uint32_t number = 1; large.size() < 1'500'000; number = number * 1664525 + 1013904223) {
        large += static_cast<char>(number >> 24U);
    }
    write(".large.inc", large);
    write("a.job", job(::product(0, "a0", "zero") + "," + ::product(1, "deep/a1", "one")));
    write("b.job", makes("b", "b", needs("a.job", "'sub_ids': [1]") + ", 'references': [{'source': 'plain.txt'}]"));
    write("c.job", makes("c", "c", "'read': ['.large.inc', 'absent.inc']"));
    const std::string made = R"({\'jobs\': [{\'key\': \'k\', \'products\': [{\'sub_id\': 0, \'path\': \'empty\'}]}]})";
    write("d.job", job(::product(0, "made.job", made, "'intermediate': true")));
    write("plain.txt", "plain");
}

void Checkout::check_restores(const Checkout& original) {
    const Build restored = build();
    INFO(restored.output);
    CHECK(restored.jobs_run == only_the_copy);
    CHECK_THAT(restored.output, contains("1 built, 5 restored") && !contains("warning"));
    CHECK((read_tree(output_dir) == read_tree(original.output_dir)));
}

Strings Checkout::build_despite_trouble(const Checkout& original) {
    const Build troubled = build();
    CHECK((read_tree(output_dir) == read_tree(original.output_dir)));
    return lines_with(troubled.output, "assetninja: warning");
}

void Checkout::forget_build() const {
    fs::remove_all(output_dir);
    fs::remove_all(build_dir / ".assetninja/assets");
}

void Checkout::fill_disk_after(size_t bytes) {
    set("LD_PRELOAD", FULL_DISK);
    set("FULL_DISK_FOLDER", cache_dir);
    set("FULL_DISK_BYTES", std::to_string(bytes));
}

Server::Server() : folder(make_scratch_folder()) {
    fs::create_directories(files);
}

Server::~Server() {
    stop();
    std::error_code ignored;
    fs::remove_all(folder, ignored);
}

void Server::start_strict(const Strings& options) {
    Strings arguments{PYTHON_COMMAND, REPOSITORY "/tests/cache/server.py", files};
    arguments.insert(arguments.end(), options.begin(), options.end());
    start(arguments);
    wait_until([&] { return log().ends_with('\n'); });
    url = "http://127.0.0.1:" + std::to_string(std::stoi(log())) + "/game";
}

void Server::start_nginx(bool has_default_limit) {
    run_tool({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-subj",
              "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", folder / "cache.key", "-out",
              certificate()});
    write_bytes(folder / "cache.users", "ci:{PLAIN}s3cret\n");
    const int port = free_port();
    const std::string address = "127.0.0.1:" + std::to_string(port);
    std::string server = std::regex_replace(nginx_server_in_manual(), std::regex("listen 443"), "listen " + address);
    server = std::regex_replace(server, std::regex("/etc/nginx|/srv/assetninja"), folder.string());
    if (has_default_limit) {
        server = std::regex_replace(server, std::regex("client_max_body_size.*"), "");
    }
    write_bytes(folder / "nginx.conf", "daemon off; master_process off; pid pid; events {}\n"
                                       "http { access_log off; client_body_temp_path t; proxy_temp_path t;\n"
                                       "fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;\n" +
                                           server + "}\n");
    start({NGINX_COMMAND, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"});
    wait_for_listener(port);
    url = "https://" + address;
}

void Server::start(const Strings& arguments, const Strings& environment) {
    program_.emplace(arguments, folder / "log", environment);
}

void wait_for_listener(int port) {
    wait_until([&] { return try_port(connect, port) != 0; });
}

int free_port() {
    return try_port(bind, 0);
}

std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, absent)) {
        if (entry.is_regular_file()) {
            files.push_back(entry.path());
        }
    }
    return files;
}

void spoil(const fs::path& file, const std::string& harm) {
    std::string bytes = read_bytes(file);
    fs::remove(file);
    if (harm != "remove") {
        bytes.back() = static_cast<char>(~bytes.back());
        write_bytes(file, harm == "cut" ? bytes.substr(0, bytes.size() / 2) : bytes);
    }
}

std::string run_tool(const Strings& arguments, const Strings& environment) {
    const Server scratch;
    Program tool(arguments, scratch.folder / "output", environment);
    const bool succeeded = tool.wait();
    INFO(arguments.front() << ": " << tool.output());
    REQUIRE(succeeded);
    return tool.output();
}

Strings lines_with(const std::string& text, const std::string& part) {
    Strings found;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (line.find(part) != std::string::npos) {
            found.push_back(line);
        }
    }
    return found;
}
