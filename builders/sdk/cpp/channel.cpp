#include "builders/sdk/cpp/channel.hpp"

#include <array>
#include <cerrno>
#include <iostream>
#include <system_error>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace assetninja::sdk {
namespace {

void check(bool succeeded) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category(), "cannot talk to the build");
    }
}

#ifdef _WIN32
constexpr const char* null_device = "NUL";

int private_copy(int descriptor) {
    const int copy = dup(descriptor);
    _setmode(copy, _O_BINARY);
    SetHandleInformation(reinterpret_cast<HANDLE>(_get_osfhandle(copy)), HANDLE_FLAG_INHERIT, 0);
    return copy;
}
#else
constexpr const char* null_device = "/dev/null";

int private_copy(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
}
#endif

} // namespace

Channel::Channel() : requests_(fdopen(private_copy(0), "rb")), replies_(fdopen(private_copy(1), "wb")) {
    check(requests_ != nullptr && replies_ != nullptr);
    const int nothing = open(null_device, O_RDONLY);
    check(dup2(nothing, 0) != -1 && dup2(2, 1) != -1);
    close(nothing);
    // Without a buffer, the log has all that was printed before a crash.
    std::fflush(stdout);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
}

std::optional<std::string> Channel::receive() {
    std::string line;
    std::array<char, 4096> piece;
    while (!line.ends_with('\n') && std::fgets(piece.data(), piece.size(), requests_) != nullptr) {
        line += piece.data();
    }
    return line.empty() ? std::nullopt : std::optional(std::move(line));
}

void Channel::send(std::string line) {
    std::cout.flush(); // into this job's log, and not the next one's
    line += '\n';
    check(std::fwrite(line.data(), 1, line.size(), replies_) == line.size() && std::fflush(replies_) == 0);
}

} // namespace assetninja::sdk
