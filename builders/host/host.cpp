#include "builders/host/host.hpp"

#include "core/file.hpp"
#include "core/interrupt.hpp"

#include <fmt/format.h>

#include <chrono>
#include <condition_variable>

namespace assetninja {
namespace {

void log_message(char direction, const std::string& builder, const std::string& line) {
    static const std::optional<std::string> log_file = environment_variable("ASSETNINJA_PROTOCOL_LOG");
    if (log_file) {
        File(*log_file, File::Mode::append).write(fmt::format("{} {} {}\n", direction, builder, line));
    }
}

} // namespace

BuilderHost::BuilderHost(std::string name, Command command, std::span<const std::string> launcher)
    : name_(std::move(name)), command_(std::move(command)) {
    if (!launcher.empty()) {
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

void BuilderHost::exchange(std::string request, Reply& reply, const std::function<void(const std::string&)>& read) {
    std::unique_ptr<Dialogue> process;
    try {
        process = take_process();
        log_message('>', name_, request);
        const auto start = std::chrono::steady_clock::now();
        const std::string line = process->ask(std::move(request));
        reply.cost = std::chrono::steady_clock::now() - start;
        log_message('<', name_, line);
        read(line);
    } catch (const Error& error) {
        throw_if_interrupted();
        reply.is_missing = true;
        reply.diagnostics.push_back(
            {.message = fmt::format("builder '{}'{} {}", name_, process ? "" : ":", error.what())});
    }
    reply.log = process ? process->take_log() : "";
    if (!reply.is_missing) {
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(process));
    }
}

std::unique_ptr<Dialogue> BuilderHost::take_process() {
    std::unique_ptr<Dialogue> process;
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
        process = std::move(idle_.back());
        idle_.pop_back();
        fewest_idle_ = std::min(fewest_idle_, idle_.size());
    }
    return process && process->is_ready() ? std::move(process) : std::make_unique<Dialogue>(command_);
}

void BuilderHost::end_idle_processes(const std::stop_token& stop) {
    std::condition_variable_any timer;
    while (!stop.stop_requested()) {
        std::vector<std::unique_ptr<Dialogue>> unused; // they end after the lock is released
        std::unique_lock lock(mutex_);
        timer.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
        const auto end = idle_.begin() + static_cast<std::ptrdiff_t>(fewest_idle_);
        unused.assign(std::move_iterator(idle_.begin()), std::move_iterator(end));
        idle_.erase(idle_.begin(), end);
        fewest_idle_ = idle_.size();
    }
}

} // namespace assetninja
