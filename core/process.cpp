#include "core/process.hpp"

#include "core/file.hpp"
#include "core/interrupt.hpp"
#include "core/machine.hpp"
#include "core/observer.hpp"
#include "core/path.hpp"
#include "core/uv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <sstream>
#include <utility>

#ifdef __linux__
#include <unistd.h>
#endif

namespace assetninja {
namespace {

constexpr size_t max_answer = size_t{256} << 20U;
constexpr size_t max_log = size_t{64} << 10U;
constexpr uint64_t milliseconds_to_exit = 2000;

using Streams = std::array<int, 3>; ///< The descriptors that a child gets as 0, 1 and 2. -1 is the null device.

void close_descriptor(int& descriptor) {
    if (descriptor >= 0) {
        uv_fs_close(nullptr, FsCall().get(), std::exchange(descriptor, -1), nullptr);
    }
}

std::vector<char*> to_pointers(const std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (const std::string& string : strings) {
        pointers.push_back(const_cast<char*>(string.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

/// Has Linux kill a child's group when this process ends, even by SIGKILL. The child holds the reading end of a pipe
/// that is never written to, and that end asks for the signal when the other one is closed.
class Lifeline {
public:
    static constexpr size_t number_in_child = 19; ///< Shell scripts reuse the numbers below 10.

    Lifeline() = default;
    Lifeline(const Lifeline&) = delete;
    ~Lifeline() { std::ranges::for_each(ends_, close_descriptor); }

    /// Returns the child's end, or -1 on other systems.
    int open() {
#ifdef __linux__
        check_uv(uv_pipe(ends_.data(), 0, 0), "make", "a pipe");
#endif
        return ends_[0];
    }

    void tie_to([[maybe_unused]] int leader) {
#ifdef __linux__
        fcntl(ends_[0], F_SETOWN, -leader);
        fcntl(ends_[0], F_SETSIG, SIGKILL);
        fcntl(ends_[0], F_SETFL, O_ASYNC);
        close_descriptor(ends_[0]);
#endif
    }

private:
    std::array<uv_file, 2> ends_{-1, -1};
};

struct Child {
    Lifeline lifeline;
    uv_process_t handle{};
    std::optional<Exit> exit;
    std::optional<ProcessGroup> own_group;

    void start(Loop& loop, const Command& command, const Streams& streams, Group group) {
        throw_if_interrupted();
        std::vector<char*> arguments = to_pointers(command.arguments);
        auto environment = command.environment ? to_pointers(*command.environment) : std::vector<char*>();
        std::vector<int> descriptors(streams.begin(), streams.end());
        if (const int end = group == Group::own ? lifeline.open() : -1; end >= 0) {
            descriptors.resize(Lifeline::number_in_child, -1);
            descriptors.push_back(end);
        }
        std::vector<uv_stdio_container_t> stdio(descriptors.size());
        std::ranges::transform(descriptors, stdio.begin(), [](int descriptor) {
            return uv_stdio_container_t{descriptor < 0 ? UV_IGNORE : UV_INHERIT_FD, {.fd = descriptor}};
        });
        const uv_process_options_t options{
            .exit_cb = [](uv_process_t* ended, int64_t status,
                          int signal) { static_cast<Child*>(ended->data)->exit = Exit{status, signal}; },
            .file = arguments.front(),
            .args = arguments.data(),
            .env = command.environment ? environment.data() : nullptr,
            .cwd = command.folder.empty() ? nullptr : command.folder.c_str(),
            .flags = group == Group::own ? static_cast<unsigned>(UV_PROCESS_DETACHED) : 0U,
            .stdio_count = static_cast<int>(stdio.size()),
            .stdio = stdio.data()};
        handle.data = this;
        check_uv(uv_spawn(loop.get(), &handle, &options), "start", command.arguments.front());
        if (group == Group::own) {
            lifeline.tie_to(handle.pid);
            own_group.emplace(handle.pid);
        }
    }
};

/// A real pipe. libuv's own choice is a socket, which a child cannot reopen as /dev/stderr.
struct Pipe {
    uv_pipe_t ours{};
    int theirs = -1;

    Pipe() = default;
    Pipe(const Pipe&) = delete;
    ~Pipe() { close_theirs(); }

    void open(Loop& loop, bool we_read) {
        std::array<uv_file, 2> ends{};
        check_uv(uv_pipe(ends.data(), we_read ? UV_NONBLOCK_PIPE : 0, we_read ? 0 : UV_NONBLOCK_PIPE), "make",
                 "a pipe");
        theirs = ends[we_read ? 1 : 0];
        uv_pipe_init(loop.get(), &ours, 0);
        uv_pipe_open(&ours, ends[we_read ? 0 : 1]);
    }

    void close_theirs() { close_descriptor(theirs); }
};

struct Reader : Pipe {
    std::string text;
    bool ended = false;

    void start(Loop& loop) {
        open(loop, true);
        ours.data = this;
        uv_read_start(as_stream(ours), lend_buffer, [](uv_stream_t* stream, ssize_t size, const uv_buf_t* buffer) {
            auto& reader = *static_cast<Reader*>(stream->data);
            reader.ended = size < 0;
            reader.text.append(buffer->base, std::max<ssize_t>(size, 0));
        });
    }
};

/// Runs a program, and passes what it writes to its standard output and standard error on as that comes.
Exit run_into_pipe(const Command& command, Group group, const auto& on_text) {
    Child child;
    Reader output;
    Loop loop;
    output.start(loop);
    child.start(loop, command, {-1, output.theirs, output.theirs}, group);
    output.close_theirs();
    while (!child.exit || !output.ended) {
        uv_run(loop.get(), UV_RUN_ONCE);
        on_text(output.text);
        output.text.clear();
    }
    return *child.exit;
}

} // namespace

std::string Exit::describe() const {
    if (signal == 0) {
        return fmt::format("exited with status {}", status);
    }
#ifdef _WIN32
    return fmt::format("was killed by signal {}", signal);
#else
    return fmt::format("was killed by signal {} ({})", signal, strsignal(signal));
#endif
}

bool Exit::crashed() const {
#ifdef _WIN32
    return status >= 0xC0000000; // the codes of unhandled exceptions
#else
    return signal == SIGSEGV || signal == SIGBUS || signal == SIGABRT || signal == SIGFPE || signal == SIGILL;
#endif
}

Exit run_program(const Command& command, Group group) {
    Child child;
    Loop loop;
    child.start(loop, command, {-1, 1, 2}, group);
    uv_run(loop.get(), UV_RUN_DEFAULT);
    return *child.exit;
}

Exit run_and_capture(const Command& command, std::string& printed) {
    return run_into_pipe(command, Group::shared, [&](std::string_view text) { printed += text; });
}

Exit run_with_safe_output(const Command& command) {
    if (uv_guess_handle(1) == UV_TTY || uv_guess_handle(1) == UV_FILE) {
        return run_program(command, Group::own);
    }
    return run_into_pipe(command, Group::own, [](std::string_view text) {
        std::fwrite(text.data(), 1, text.size(), stdout);
        std::fflush(stdout);
    });
}

struct LineProcess::State {
    Child child;
    Pipe input;
    Reader output;
    Reader log;
    std::string question;
    uv_write_t writing{};
    bool is_busy = false;
    uv_timer_t timer{};
    Loop loop;

    void turn(uv_run_mode mode) {
        uv_run(loop.get(), mode);
        if (log.text.size() > max_log) {
            log.text.replace(0, log.text.size() - max_log + 3, "...");
        }
    }

    void start_timer(uint64_t milliseconds) {
        uv_update_time(loop.get());
        uv_timer_start(&timer, [](uv_timer_t* due) { uv_stop(due->loop); }, milliseconds, 0);
    }

    bool has_time() { return uv_is_active(reinterpret_cast<uv_handle_t*>(&timer)) != 0; }

    void wait_for_exit(uint64_t milliseconds) {
        start_timer(milliseconds);
        while (!child.exit && has_time()) {
            turn(UV_RUN_ONCE);
        }
        uv_timer_stop(&timer);
    }
};

LineProcess::LineProcess(const Command& command, Observer* observer, Group group) : state_(std::make_unique<State>()) {
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN); // the program may end before it has read a question
#endif
    State& state = *state_;
    uv_timer_init(state.loop.get(), &state.timer);
    state.input.open(state.loop, false);
    state.output.start(state.loop);
    state.log.start(state.loop);
    const auto start = [&] {
        state.child.start(state.loop, command, {state.input.theirs, state.output.theirs, state.log.theirs}, group);
    };
    observer != nullptr ? observer->start(start) : start();
    state.input.close_theirs();
    state.output.close_theirs();
    state.log.close_theirs();
}

LineProcess::~LineProcess() {
    Loop::close(&state_->input.ours);
    if (!state_->is_busy) {
        state_->wait_for_exit(milliseconds_to_exit);
    }
    state_->child.own_group.reset();
    state_->wait_for_exit(milliseconds_to_exit);
}

void LineProcess::send(std::string line) {
    State& state = *state_;
    state.is_busy = true;
    state.question = std::move(line) + '\n';
    const uv_buf_t buffer = uv_buf_init(state.question.data(), state.question.size());
    uv_write(&state.writing, as_stream(state.input.ours), &buffer, 1, nullptr);
}

std::optional<std::string> LineProcess::receive(std::chrono::milliseconds timeout) {
    State& state = *state_;
    state.start_timer(timeout.count());
    std::string& answer = state.output.text;
    for (size_t searched = 0; answer.find('\n', searched) == std::string::npos;) {
        searched = answer.size();
        if (searched > max_answer) {
            throw Error(fmt::format("replied with a line of more than {} MiB", max_answer >> 20U));
        }
        const bool is_over = state.child.exit || state.output.ended;
        if (!is_over && !state.has_time()) {
            return std::nullopt;
        }
        state.turn(is_over ? UV_RUN_NOWAIT : UV_RUN_ONCE);
        if (is_over && answer.size() == searched) {
            state.wait_for_exit(milliseconds_to_exit);
            throw Error((state.child.exit ? state.child.exit->describe() : "closed its output") + " before it replied");
        }
    }
    uv_timer_stop(&state.timer);
    state.turn(UV_RUN_NOWAIT); // for the end of the log
    if (answer.find('\n') + 1 != answer.size() || uv_stream_get_write_queue_size(as_stream(state.input.ours)) != 0) {
        throw Error("wrote something other than one reply to its standard output: " + answer.substr(0, 200));
    }
    state.is_busy = false;
    answer.pop_back();
    return std::exchange(answer, {});
}

const std::optional<Exit>& LineProcess::exit() const {
    return state_->child.exit;
}

uint64_t LineProcess::memory() const {
    return memory_of_process(state_->child.handle.pid);
}

bool LineProcess::is_ready() {
    state_->turn(UV_RUN_NOWAIT);
    return !state_->is_busy && !state_->child.exit && !state_->output.ended && state_->output.text.empty();
}

std::string LineProcess::take_log() {
    return std::exchange(state_->log.text, {});
}

std::vector<std::string> split_search_path(const std::string& list) {
#ifdef _WIN32
    constexpr char separator = ';';
#else
    constexpr char separator = ':';
#endif
    std::vector<std::string> entries;
    std::istringstream stream(list);
    for (std::string entry; std::getline(stream, entry, separator);) {
        entries.push_back(entry);
    }
    return entries;
}

std::optional<std::string> find_program(const std::string& name, const std::string& folder,
                                        const std::string& search_path) {
#ifdef _WIN32
    const std::string file = extension_of(name).empty() ? name + ".exe" : name;
#else
    const std::string& file = name;
#endif
    if (name_of(file) != file) {
        return stat_file(resolve(folder, file)).is_file() ? std::optional(resolve(folder, file)) : std::nullopt;
    }
    for (const std::string& entry : split_search_path(search_path)) {
        std::string candidate = resolve(folder, join(entry, file));
        if (uv_fs_access(nullptr, FsCall().get(), candidate.c_str(), X_OK, nullptr) == 0 &&
            stat_file(candidate).is_file()) {
            return candidate;
        }
    }
    return std::nullopt;
}

std::vector<std::string_view> paths_in_argument(std::string_view argument) {
    std::vector<std::string_view> paths{argument};
    if (const size_t mark = argument.starts_with('@') ? 0 : argument.find('='); mark != std::string_view::npos) {
        paths.push_back(argument.substr(mark + 1));
    }
    if (argument.size() > 2 && argument.starts_with('-') && argument[1] != '-' && argument[2] != '=') {
        paths.push_back(argument.substr(2));
    }
    std::erase(paths, "");
    return paths;
}

std::string quote_for_shell(std::string_view argument) {
#ifdef _WIN32
    return fmt::format("\"{}\"", argument); // no path has a quote in it there
#else
    std::string quoted = "'";
    for (const char c : argument) {
        quoted += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
    }
    return quoted + "'";
#endif
}

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

std::optional<unsigned> number_from_environment(const char* name, unsigned most) {
    const auto text = environment_variable(name);
    if (!text) {
        return std::nullopt;
    }
    unsigned number = 0;
    const char* end = text->data() + text->size();
    if (std::from_chars(text->data(), end, number).ptr != end || number < 1 || number > most) {
        throw Error(fmt::format("{} must be a number from 1 to {}, not '{}'", name, most, *text));
    }
    return number;
}

std::vector<std::string> whole_environment() {
    uv_env_item_t* items = nullptr;
    int count = 0;
    check_uv(uv_os_environ(&items, &count), "read", "the environment");
    std::vector<std::string> entries;
    for (const uv_env_item_t& item : std::span(items, count)) {
        entries.push_back(fmt::format("{}={}", item.name, item.value));
    }
    uv_os_free_environ(items, count);
    return entries;
}

} // namespace assetninja
