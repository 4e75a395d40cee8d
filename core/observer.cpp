#include "core/observer.hpp"

#include <assetninja/diagnostic.hpp>

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))

#include "core/path_calls.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstring>
#include <future>
#include <mutex>
#include <thread>

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/uio.h>
#include <unistd.h>

namespace assetninja {
namespace {

using Kind = PathUse::Kind;

// A child's own `exec` waits for the listener. If the child had a copy of that, and this process were killed just then,
// it would wait forever, and keep the output folder locked. So it closes its copy, and no two children are between fork
// and exec at once.
std::mutex spawn_mutex;
thread_local int listener_to_close = -1;

/// Filters the calling thread and all that it starts. Returns the descriptor to listen on, or minus the error.
int install(std::vector<sock_filter>& filter) {
    const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
    // Without SPEC_ALLOW, older kernels slow a filtered process down to guard it against itself.
    const unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    const bool is_ready = syscall(SYS_close_range, UINT_MAX, UINT_MAX, 0) == 0 /* Linux 5.9 */ &&
                          prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
    const auto listener =
        is_ready ? static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program)) : -1;
    if (listener < 0) {
        return -errno;
    }
    // From Linux 6.6, this hands the core straight over to the listener and back, which is five times as fast.
    ioctl(listener, SECCOMP_IOW(4, uint64_t), 1);
    return listener;
}

bool let_continue(int listener, const seccomp_notif& call) {
    seccomp_notif_resp response{.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    return ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response) == 0 || errno == ENOENT;
}

/// Lets each call go on once `on_call` has seen it, until no filtered process is left or `stop` can be read. Returns
/// whether none is left.
bool serve(int listener, int stop, const auto& on_call) {
    std::array<pollfd, 2> waits{{{listener, POLLIN}, {stop, POLLIN}}};
    while (poll(waits.data(), waits.size(), -1) < 0 || ((waits[0].revents & POLLHUP) == 0 && waits[1].revents == 0)) {
        seccomp_notif call{};
        if ((waits[0].revents & POLLIN) != 0 && ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0) {
            on_call(call);
            if (!let_continue(listener, call)) {
                return true;
            }
        }
    }
    return (waits[0].revents & POLLHUP) != 0;
}

/// A tool may leave a server behind, as Gradle and Wine do. With no listener, each of its filtered calls would fail. So
/// a copy of this process goes on answering for as long as the server lives.
void serve_in_background(int listener) {
    pollfd end{listener, 0};
    if (poll(&end, 1, /*timeout=*/20) == 0 && fork() == 0) {
        setsid();
        for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
            std::signal(number, SIG_DFL);
        }
        dup2(listener, 0);
        syscall(SYS_close_range, 1, UINT_MAX, 0);
        serve(0, -1, [](const seccomp_notif&) {});
        _exit(0);
    }
}

/// Returns how many bytes it could read, or minus the error.
ssize_t read_memory(int thread, uint64_t address, void* buffer, size_t size) {
    const iovec local{buffer, size};
    const iovec remote{reinterpret_cast<void*>(address), size}; // NOLINT(performance-no-int-to-ptr)
    const ssize_t count = process_vm_readv(thread, &local, 1, &remote, 1, 0);
    return count < 0 ? -errno : count;
}

/// Reads a string from another process's memory. Returns nothing if that is not allowed, and an empty string if the
/// call is going to fail anyway, or its process has gone.
std::optional<std::string> read_text(int thread, uint64_t address) {
    std::array<char, PATH_MAX> buffer;
    for (const size_t size : {size_t{256}, buffer.size()}) {
        const ssize_t count = read_memory(thread, address, buffer.data(), size);
        if (count < 0 && count != -EFAULT && count != -ESRCH) {
            return std::nullopt;
        }
        if (count > 0 && std::memchr(buffer.data(), 0, count) != nullptr) {
            return buffer.data();
        }
    }
    return "";
}

/// Returns the path that a descriptor or AT_FDCWD stands for. It reports failures as `read_text` does.
std::optional<std::string> read_descriptor(int thread, int descriptor) {
    const std::string link = descriptor == AT_FDCWD ? fmt::format("/proc/{}/cwd", thread)
                                                    : fmt::format("/proc/{}/fd/{}", thread, descriptor);
    std::array<char, PATH_MAX> buffer;
    const ssize_t size = readlink(link.c_str(), buffer.data(), buffer.size());
    if (size < 0) {
        return errno == ENOENT || errno == ESRCH ? std::optional("") : std::nullopt;
    }
    return buffer.front() == '/' ? std::string(buffer.data(), size) : "";
}

Kind kind_of_open(const seccomp_notif& call, uint64_t flags) {
    if (call.data.nr == SYS_openat2) { // its flags are the first field of a struct
        read_memory(static_cast<int>(call.pid), flags, &flags, sizeof flags);
    }
    if ((flags & (O_PATH | O_DIRECTORY)) != 0) {
        return Kind::look;
    }
    if ((flags & O_ACCMODE) == O_WRONLY || (flags & (O_TRUNC | O_EXCL)) != 0) {
        return Kind::write;
    }
    return (flags & (O_ACCMODE | O_CREAT)) != 0 ? Kind::update : Kind::read;
}

/// Reads a system call's arguments. The result's path is empty if there is nothing to report.
PathUse decode(const seccomp_notif& call, const PathCall& form) {
    const auto thread = static_cast<int>(call.pid);
    const auto& arguments = call.data.args;
    std::optional<std::string> path = form.path == PathCall::none ? "" : read_text(thread, arguments[form.path]);
    const bool is_of_descriptor = form.path == PathCall::none || form.number == SYS_execveat;
    if (path && !path->starts_with('/') && (!path->empty() || is_of_descriptor)) {
        const auto folder = read_descriptor(
            thread, form.folder == PathCall::none ? AT_FDCWD : static_cast<int>(arguments[form.folder]));
        path = !folder || folder->empty() || path->empty() ? folder : *folder + '/' + *path;
    }
    if (!path) {
        return {Kind::unknown, thread};
    }
    return {form.open_flags == PathCall::none ? form.kind : kind_of_open(call, arguments[form.open_flags]), thread,
            std::move(*path)};
}

std::optional<std::string> find_obstacle() {
    std::atomic<bool> was_seen = false;
    bool was_answered = false;
    try {
        Observer observer([&](const PathUse& use) { was_seen = was_seen || use.path == "/"; });
        observer.start([&] {
            // A thread of the filtered one stands in for a process, which would take far longer to start.
            std::jthread([&] { was_answered = access("/", F_OK) == 0; });
        });
    } catch (const Error& error) {
        return error.what();
    }
    return was_seen && was_answered ? std::nullopt
                                    : std::optional("this system does not let one process read another's paths");
}

} // namespace

struct Observer::State {
    std::function<void(const PathUse&)> on_use;
    int listener = -1;
    int stop = eventfd(0, EFD_CLOEXEC);
    std::atomic<int> spawner = 0; ///< The thread that starts the process. What it does itself is of no interest.
    std::future<bool> server;

    void report(const seccomp_notif& call) const {
        if (static_cast<int>(call.pid) != spawner) {
            for (const PathCall& form : path_calls()) {
                if (form.number == call.data.nr) {
                    if (const PathUse use = decode(call, form); use.kind == Kind::unknown || !use.path.empty()) {
                        on_use(use);
                    }
                }
            }
        }
    }
};

const std::optional<std::string>& Observer::obstacle() {
    static const std::optional<std::string> found = find_obstacle();
    return found;
}

Observer::Observer(std::function<void(const PathUse&)> on_use) : state_(std::make_unique<State>(std::move(on_use))) {}

Observer::~Observer() {
    if (state_->server.valid()) {
        eventfd_write(state_->stop, 1);
        if (!state_->server.get()) {
            serve_in_background(state_->listener);
            close(state_->listener);
        }
    }
    close(state_->stop);
}

// A filter belongs to a thread and its offspring. So no helper program is needed, and the rest of this process stays
// unfiltered.
void Observer::start(const std::function<void()>& spawn) {
    State& state = *state_;
    std::vector<sock_filter> filter = make_path_filter();
    std::promise<int> installed;
    std::future<int> listener = installed.get_future();
    state.server = std::async(std::launch::async, [&state, listener = std::move(listener)]() mutable {
        state.listener = listener.get();
        const auto report = [&](const seccomp_notif& call) { state.report(call); };
        const bool is_over = state.listener < 0 || serve(state.listener, state.stop, report);
        if (is_over) {
            close(state.listener);
        }
        return is_over;
    });
    [[maybe_unused]] static const int is_registered =
        pthread_atfork(nullptr, nullptr, [] { close(listener_to_close); });
    const std::scoped_lock lock(spawn_mutex);
    std::async(std::launch::async, [&] {
        state.spawner = gettid();
        const int result = state.stop < 0 ? -EMFILE : install(filter);
        installed.set_value(result);
        if (result < 0) {
            throw Error(result == -EBUSY ? "this build is being observed itself"
                                         : fmt::format("seccomp refuses: {}", std::strerror(-result)));
        }
        listener_to_close = result;
        spawn();
    }).get();
    state.spawner = 0;
}

} // namespace assetninja

#else

namespace assetninja {

struct Observer::State {};

const std::optional<std::string>& Observer::obstacle() {
    static const std::optional<std::string> reason = "only Linux on x86-64 and Arm64 can observe a program";
    return reason;
}

Observer::Observer(std::function<void(const PathUse&)> /*on_use*/) {}

Observer::~Observer() = default;

void Observer::start(const std::function<void()>& /*spawn*/) {
    throw Error(*obstacle());
}

} // namespace assetninja

#endif
