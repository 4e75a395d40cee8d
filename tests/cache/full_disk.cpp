// For LD_PRELOAD: a disk with FULL_DISK_BYTES of room below FULL_DISK_FOLDER. Mounting a small one would take root.

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>

#include <sys/syscall.h>
#include <unistd.h>

extern "C" ssize_t write(int descriptor, const void* bytes, size_t size) {
    static const std::string folder = std::getenv("FULL_DISK_FOLDER");
    static std::atomic<ssize_t> room = std::stol(std::getenv("FULL_DISK_BYTES"));
    std::error_code ignored;
    if (std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), ignored)
            .string()
            .starts_with(folder)) {
        const ssize_t left = room.fetch_sub(static_cast<ssize_t>(size));
        if (left <= 0) {
            errno = ENOSPC;
            return -1;
        }
        size = std::min(size, static_cast<size_t>(left));
    }
    return syscall(SYS_write, descriptor, bytes, size);
}
