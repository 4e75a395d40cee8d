#include "core/system.hpp"

#include "core/file.hpp"
#include "core/path.hpp"
#include "core/process.hpp"
#include "core/uv.hpp"

#include <csignal>
#include <cstdio>
#include <fstream>
#include <utility>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace assetninja {
namespace {

constexpr int readable = 0444;

std::optional<std::string> ask_for_path(int (*ask)(char*, size_t*)) {
    std::string path(size_t{32} * 1024, '\0');
    size_t size = path.size();
    return ask(path.data(), &size) == 0 && size > 0 ? std::optional(real_path(path.substr(0, size))) : std::nullopt;
}

int permissions_of(const std::string& file) {
    FsCall call;
    check_uv(uv_fs_stat(nullptr, call.get(), file.c_str(), nullptr), "examine", file);
    return static_cast<int>(call.statbuf.st_mode & 0777U);
}

} // namespace

std::optional<std::string> user_cache_folder() {
    if (auto folder = environment_variable("XDG_CACHE_HOME"); folder && is_absolute(*folder)) {
        return folder;
    }
#ifdef _WIN32
    constexpr std::string_view below_home = "AppData/Local";
#else
    constexpr std::string_view below_home = ".cache";
#endif
    const auto home = ask_for_path(uv_os_homedir);
    return home ? std::optional(join(*home, below_home)) : std::nullopt;
}

std::string own_program() {
    const auto program = ask_for_path(uv_exepath);
    if (!program) {
        throw Error("the system does not say where this program is");
    }
    return *program;
}

std::vector<std::vector<std::string>> commands_of_ancestors(size_t count) {
    std::vector<std::vector<std::string>> commands;
    for (int id = uv_os_getppid(); commands.size() < count;) {
        std::vector<std::string> words;
        std::ifstream command(fmt::format("/proc/{}/cmdline", id));
        for (std::string word; std::getline(command, word, '\0');) {
            words.push_back(word);
        }
        if (words.empty()) {
            break;
        }
        commands.push_back(std::move(words));
        std::ifstream status(fmt::format("/proc/{}/status", std::exchange(id, 0)));
        for (std::string word; status >> word && word != "PPid:";) {
        }
        status >> id;
    }
    return commands;
}

void tame_inherited_files() {
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
    for (int stream = 0; stream <= 2; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDWR); // it gets the lowest free number
        }
    }
#endif
    uv_disable_stdio_inheritance();
#ifdef CLOSE_RANGE_CLOEXEC
    close_range(3, ~0U, CLOSE_RANGE_CLOEXEC); // libuv stops at the first gap among the higher numbers
#endif
}

void print_to_error_stream(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void* load_from_module(const std::string& file_name, const char* function) {
    uv_lib_t module{};
    void* address = nullptr;
    if (uv_dlopen(join(parent_of(own_program()), file_name).c_str(), &module) != 0 ||
        uv_dlsym(&module, function, &address) != 0) {
        const std::string reason = uv_dlerror(&module);
        uv_dlclose(&module);
        throw Error(fmt::format("cannot load '{}': {}", file_name, reason));
    }
    return address;
}

void make_executable(const std::string& file) {
    const int permissions = permissions_of(file);
    set_permissions(file, permissions | (permissions & readable) >> 2);
}

} // namespace assetninja
