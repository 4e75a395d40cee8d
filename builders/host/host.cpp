#include "builders/host/host.hpp"

#include "core/file.hpp"
#include "core/interrupt.hpp"

#include <fmt/format.h>

#include <thread>

namespace assetninja {
namespace {

void log_message(char direction, const std::string& builder, const std::string& line) {
    static const std::optional<std::string> log_file = environment_variable("ASSETNINJA_PROTOCOL_LOG");
    if (log_file) {
        File(*log_file, File::Mode::append).write(fmt::format("{} {} {}\n", direction, builder, line));
    }
}

} // namespace

BuilderHost::BuilderHost(std::string name, Command command) : name_(std::move(name)), command_(std::move(command)) {}

BuilderHost::~BuilderHost() {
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
        const std::string line = process->ask(std::move(request));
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
    }
    return process && process->is_ready() ? std::move(process) : std::make_unique<Dialogue>(command_);
}

} // namespace assetninja
