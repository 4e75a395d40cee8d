#include "host/host.hpp"

#include "core/file.hpp"
#include "core/interrupt.hpp"

#include <fmt/format.h>

#include <chrono>
#include <condition_variable>

namespace assetninja {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds default_timeout = 12h;
constexpr std::chrono::seconds default_timeout_to_describe = 10min;
constexpr std::chrono::seconds forever = std::chrono::years(100);
constexpr std::chrono::milliseconds longest_silence = 5min;
constexpr uint64_t harmless_growth = uint64_t{256} << 20U;

void log_message(char direction, const std::string& builder, const std::string& line) {
    static const std::optional<std::string> log_file = environment_variable("ASSETNINJA_PROTOCOL_LOG");
    if (log_file) {
        File(*log_file, File::Mode::append).write(fmt::format("{} {} {}\n", direction, builder, line));
    }
}

} // namespace

struct BuilderHost::Process : LineProcess {
    using LineProcess::LineProcess;

    /// Whether it holds far more memory than after its first request. Looking costs as much as a cheap request does.
    bool has_grown() {
        if (Clock::now() < next_look) {
            return false;
        }
        next_look = Clock::now() + 20ms;
        const uint64_t held = memory();
        first_held = first_held.value_or(held);
        return held > *first_held + std::max(*first_held, harmless_growth);
    }

    Clock::time_point next_look;
    std::optional<uint64_t> first_held;
};

BuilderHost::BuilderHost(std::string name, Command command, HostOptions options)
    : name_(std::move(name)), command_(std::move(command)), options_(std::move(options)) {
    if (const std::vector<std::string>& launcher = options_.launcher; !launcher.empty()) {
        command_.arguments.insert(command_.arguments.begin(), launcher.begin(), launcher.end());
        reaper_ = std::jthread([this](const std::stop_token& stop) { end_idle_processes(stop); });
    }
}

BuilderHost::~BuilderHost() {
    reaper_ = {};
    std::vector<std::jthread> endings; // an interpreter takes milliseconds to exit, so all do it at once
    endings.reserve(idle_.size());
    for (auto& process : idle_) {
        endings.emplace_back([&process] { process.reset(); });
    }
}

void BuilderHost::exchange(std::string request, const std::string& source, Reply& reply, const LendCores& lend_cores,
                           const std::function<void(const std::string&)>& read) {
    std::unique_ptr<Process> process;
    try {
        process = take_process();
        log_message('>', name_, request);
        const auto start = Clock::now();
        process->send(std::move(request));
        std::string line = await_reply(*process, source);
        while (auto answer = answer_question(line, lend_cores)) {
            process->send(std::move(*answer));
            line = await_reply(*process, source);
        }
        reply.cost = Clock::now() - start;
        log_message('<', name_, line);
        read(line);
    } catch (const Error& error) {
        throw_if_interrupted();
        reply.is_missing = true;
        reply.diagnostics.push_back(
            {.message = fmt::format("builder '{}'{} {}", name_, process ? "" : ":", error.what())});
        if (options_.is_stock && !source.empty() && process && process->exit() && process->exit()->crashed()) {
            reply.diagnostics.back().message += note(fmt::format("'{}' is probably damaged: export it again", source));
        } else if (source.empty() && process && process->exit() && process->exit()->succeeded()) {
            reply.diagnostics.back().message += note("does it call its SDK's `serve`?");
        }
    }
    reply.log = process ? process->take_log() : "";
    if (!reply.is_missing && !process->has_grown()) {
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(process));
    }
}

std::string BuilderHost::await_reply(LineProcess& process, const std::string& source) const {
    const auto usual = !options_.launcher.empty() ? 0s : source.empty() ? default_timeout_to_describe : default_timeout;
    const std::chrono::seconds timeout = options_.timeout.value_or(usual);
    const std::chrono::milliseconds limit = timeout == 0s ? forever : timeout;
    const std::chrono::milliseconds silence = std::min(limit / 2, longest_silence);
    std::optional<std::string> line = process.receive(silence);
    if (!line) {
        fmt::print(stderr, "assetninja: still waiting for builder '{}' {}\n", name_,
                   source.empty() ? "to describe itself" : fmt::format("on '{}'", source));
        line = process.receive(limit - silence);
    }
    if (!line) {
        throw Error(fmt::format("did not reply within {} s, and was stopped", timeout.count()) +
                    note(options_.is_stock ? "if it needs longer, set ASSETNINJA_TIMEOUT"
                                           : "if it needs longer, give it a TIMEOUT or set ASSETNINJA_TIMEOUT"));
    }
    return std::move(*line);
}

std::unique_ptr<BuilderHost::Process> BuilderHost::take_process() {
    std::unique_ptr<Process> process;
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
        process = std::move(idle_.back());
        idle_.pop_back();
        fewest_idle_ = std::min(fewest_idle_, idle_.size());
    }
    return process && process->is_ready() ? std::move(process) : std::make_unique<Process>(command_);
}

void BuilderHost::end_idle_processes(const std::stop_token& stop) {
    std::condition_variable_any timer;
    while (!stop.stop_requested()) {
        std::vector<std::unique_ptr<Process>> unused; // they end after the lock is released
        std::unique_lock lock(mutex_);
        timer.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
        const auto end = idle_.begin() + static_cast<std::ptrdiff_t>(fewest_idle_);
        unused.assign(std::move_iterator(idle_.begin()), std::move_iterator(end));
        idle_.erase(idle_.begin(), end);
        fewest_idle_ = idle_.size();
    }
}

} // namespace assetninja
