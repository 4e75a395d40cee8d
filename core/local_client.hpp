// The client of a LocalServer. It uses the C library alone, so that a program built on it starts at once.
#pragma once

#include <cstdio>

#ifndef _WIN32
#include <sys/socket.h>
#include <sys/un.h>
#endif

namespace assetninja {

/// Sends `line`, and returns the stream that has the answer. Null, with errno set, if no server is there.
inline std::FILE* ask_local_server(const char* address, const char* line) {
#ifdef _WIN32
    std::FILE* stream = std::fopen(address, "r+b");
#else
    sockaddr_un name{};
    name.sun_family = AF_UNIX;
    std::snprintf(name.sun_path, sizeof name.sun_path, "%s", address);
    const int connection = socket(AF_UNIX, SOCK_STREAM, 0);
    const bool connected = connect(connection, reinterpret_cast<const sockaddr*>(&name), sizeof name) == 0;
    std::FILE* stream = connected ? fdopen(connection, "r+") : nullptr;
#endif
    return stream != nullptr && std::fprintf(stream, "%s\n", line) > 0 && std::fflush(stream) == 0 ? stream : nullptr;
}

} // namespace assetninja
