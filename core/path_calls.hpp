// Linux's system calls that take a path, and the seccomp filter that reports them. Only observer.cpp includes this.
#pragma once

#include "core/observer.hpp"

#include <cstddef>
#include <vector>

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>

namespace assetninja {

#ifdef __x86_64__
constexpr uint32_t own_architecture = AUDIT_ARCH_X86_64;
#else
constexpr uint32_t own_architecture = AUDIT_ARCH_AARCH64;
#endif

/// One path of one system call. The other fields are positions among its arguments.
struct PathCall {
    static constexpr int none = -1;

    int number = 0;
    PathUse::Kind kind = PathUse::Kind::look;
    int folder = none;     ///< The descriptor that a relative path starts at. By default, the working folder.
    int path = none;       ///< If there is no path, the call is about `folder` itself.
    int open_flags = none; ///< If the call has these flags, they decide its kind.
    int at_flags = none;   ///< With AT_EMPTY_PATH it is how the C library spells fstat, and is of no interest.
};

inline const std::vector<PathCall>& path_calls() {
    using enum PathUse::Kind;
    constexpr int none = PathCall::none;
    static const std::vector<PathCall> calls = {
        {SYS_openat, read, 0, 1, 2},      {SYS_openat2, read, 0, 1, 2},  {SYS_newfstatat, look, 0, 1, none, 3},
        {SYS_statx, look, 0, 1, none, 2}, {SYS_faccessat, look, 0, 1},   {SYS_faccessat2, look, 0, 1},
        {SYS_readlinkat, look, 0, 1},     {SYS_chdir, look, none, 0},    {SYS_getdents64, list, 0},
        {SYS_execve, run, none, 0},       {SYS_execveat, run, 0, 1},     {SYS_truncate, write, none, 0},
        {SYS_mkdirat, write, 0, 1},       {SYS_mknodat, write, 0, 1},    {SYS_unlinkat, write, 0, 1},
        {SYS_symlinkat, link, 1, 2},      {SYS_linkat, update, 0, 1},    {SYS_linkat, write, 2, 3},
        {SYS_renameat, read, 0, 1},       {SYS_renameat, write, 0, 1},   {SYS_renameat, write, 2, 3},
        {SYS_renameat2, read, 0, 1},      {SYS_renameat2, write, 0, 1},  {SYS_renameat2, write, 2, 3},
        {SYS_io_uring_setup, unknown},
#ifdef __x86_64__
        {SYS_open, read, none, 0, 1},     {SYS_stat, look, none, 0},     {SYS_lstat, look, none, 0},
        {SYS_access, look, none, 0},      {SYS_readlink, look, none, 0}, {SYS_getdents, list, 0},
        {SYS_creat, write, none, 0},      {SYS_mkdir, write, none, 0},   {SYS_mknod, write, none, 0},
        {SYS_unlink, write, none, 0},     {SYS_rmdir, write, none, 0},   {SYS_symlink, link, none, 1},
        {SYS_link, update, none, 0},      {SYS_link, write, none, 1},    {SYS_rename, read, none, 0},
        {SYS_rename, write, none, 0},     {SYS_rename, write, none, 1},
#endif
    };
    return calls;
}

/// The calls of a 32-bit program have other numbers, and are let through.
///
/// io_uring opens files without a system call of their own. It is refused as on an older kernel, which every program
/// that uses it is ready for.
inline std::vector<sock_filter> make_path_filter() {
    const auto load = [](size_t offset) { return sock_filter{BPF_LD | BPF_W | BPF_ABS, 0, 0, uint32_t(offset)}; };
    const auto skip_unless = [](uint32_t value, uint8_t count) {
        return sock_filter{BPF_JMP | BPF_JEQ | BPF_K, 0, count, value};
    };
    const sock_filter allow{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW};
    const sock_filter report{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_USER_NOTIF};
    const sock_filter refuse{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | ENOSYS};

    std::vector<sock_filter> filter{load(offsetof(seccomp_data, arch)),
                                    {BPF_JMP | BPF_JEQ | BPF_K, 1, 0, own_architecture},
                                    allow,
                                    load(offsetof(seccomp_data, nr))};
    for (const PathCall& call : path_calls()) {
        if (call.at_flags == PathCall::none) {
            filter.insert(filter.end(),
                          {skip_unless(call.number, 1), call.kind == PathUse::Kind::unknown ? refuse : report});
        } else {
            filter.insert(filter.end(), {skip_unless(call.number, 4),
                                         load(offsetof(seccomp_data, args) + sizeof(uint64_t) * call.at_flags),
                                         {BPF_JMP | BPF_JSET | BPF_K, 0, 1, AT_EMPTY_PATH},
                                         allow,
                                         report});
        }
    }
    filter.push_back(allow);
    return filter;
}

} // namespace assetninja
