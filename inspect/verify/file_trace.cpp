#include "inspect/verify/file_trace.hpp"

#include "core/file.hpp"
#include "core/path.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace assetninja {
namespace {

constexpr size_t npos = std::string_view::npos;

/// The bytes after the first `opening` in `text`. Each is written as in "\x2f", so no name can look like syntax.
std::string decode_after(char opening, std::string_view text) {
    std::string bytes;
    for (size_t at = text.find(opening); at != npos && at + 4 < text.size() && text[at + 1] == '\\'; at += 4) {
        unsigned byte = 0;
        std::from_chars(text.data() + at + 3, text.data() + at + 5, byte, 16);
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

} // namespace

FileTrace::FileTrace(const Command& command, std::string log_file) : command_(command), log_file_(std::move(log_file)) {
    write_file(log_file_, "");
    // With "status", a call is one whole line even among threads. LeakSanitizer fails a program that is traced.
    command_.arguments = {"strace",
                          "--follow-forks",
                          "--seccomp-bpf",
                          "-qq",
                          "-xx",
                          "-y",
                          "--trace=%file",
                          "--status=successful,failed",
                          "--signal=none",
                          "--env=LSAN_OPTIONS=detect_leaks=0",
                          "--output-append-mode",
                          "--output=" + log_file_,
                          "--"};
    command_.arguments.insert(command_.arguments.end(), command.arguments.begin(), command.arguments.end());
}

FileTrace::Accesses FileTrace::take() {
    const std::string log = read_file(log_file_);
    if (!log.empty()) {
        write_file(log_file_, "");
    }
    Accesses accesses;
    for (size_t start = 0, end = 0; (end = log.find('\n', start)) != npos; start = end + 1) {
        read_call(std::string_view(log).substr(start, end - start), accesses);
    }
    return accesses;
}

bool FileTrace::is_installed(const std::string& file) const {
    constexpr std::array system{"/bin",  "/dev", "/etc",  "/gnu",  "/lib", "/lib64", "/nix", "/opt",
                                "/proc", "/run", "/sbin", "/snap", "/sys", "/usr",   "/var"};
    const auto has_it = [&](std::string_view folder) { return is_inside(file, folder); };
    return std::ranges::any_of(system, has_it) || std::ranges::any_of(installations_, has_it) ||
           file.ends_with(".so") || name_of(file).find(".so.") != npos;
}

/// Such as: 4711 openat(AT_FDCWD</folder>, "name", O_RDONLY) = 3</folder/name>
void FileTrace::read_call(std::string_view line, Accesses& accesses) {
    const size_t equals = line.rfind(" = ");
    const std::string_view call = line.substr(0, equals);
    const std::string name = decode_after('"', call);
    if (equals == npos || name.empty()) {
        return;
    }
    const std::string folder = decode_after('<', call.substr(0, call.find('"')));
    const std::string path = resolve(folder.empty() ? command_.folder : folder, name);
    const std::string_view result = line.substr(equals + 3);
    const auto has = [&](std::string_view word) { return call.find(word) != npos; };

    if (result.starts_with("-1 ENOENT")) {
        accesses.missed.insert(normalize(path));
    } else if (has(" execve") && result.starts_with('0')) {
        accesses.read.insert(real_path(path));
        for (const std::string& program : {normalize(path), real_path(path)}) {
            const std::string_view beside = parent_of(program);
            installations_.emplace(name_of(beside) == "bin" ? parent_of(beside) : beside);
        }
    } else if (const std::string opened = decode_after('<', result); !opened.empty()) {
        if (has("O_WRONLY") || has("O_CREAT") || has(" creat(")) {
            written_.insert(opened);
        } else if (!has("O_DIRECTORY") && !has("O_PATH") && !written_.contains(opened)) {
            accesses.read.insert(opened);
        }
    }
}

} // namespace assetninja
