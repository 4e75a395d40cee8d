// A line to the relay is its Launch, or nothing after the first time, then a space and the request. A line from it is
// an Observation, a space and the reply, or else '!' and what has gone wrong. Values are encoded, and then in hex.

#include "host/builder_process.hpp"

#include "core/codec.hpp"
#include "core/system.hpp"
#include "host/environment.hpp"

#include <fmt/format.h>

#include <charconv>
#include <iostream>
#include <utility>

namespace assetninja {
namespace {

/// An Observation in a form that can be encoded.
struct SentObservation {
    struct Entry {
        std::string path;
        Access access;

        static auto fields(auto& self) { return std::tie(self.path, self.access); }
    };

    std::vector<Entry> entries;
    bool is_complete = false;

    static auto fields(auto& self) { return std::tie(self.entries, self.is_complete); }
};

SentObservation to_send(const Observation& observation) {
    SentObservation sent{.is_complete = observation.is_complete};
    for (const auto& [path, access] : observation.accesses) {
        sent.entries.push_back({path, access});
    }
    return sent;
}

std::string to_hex(const auto& value) {
    Encoder encoder;
    std::string text;
    for (const unsigned char byte : encoder.add(value).bytes()) {
        fmt::format_to(std::back_inserter(text), "{:02x}", byte);
    }
    return text;
}

void from_hex(std::string_view text, auto& value) {
    std::string bytes;
    for (unsigned char byte = 0; !text.empty(); text.remove_prefix(2)) {
        const char* digits = &text.front();
        if (text.size() < 2 || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) {
            throw Error("wrote something other than a reply to its standard output" +
                        note("a launcher must print nothing there"));
        }
        bytes += static_cast<char>(byte);
    }
    Decoder(bytes).read(value);
}

/// Removes what comes before the first space, and that space.
std::string take_prefix(std::string& line) {
    std::string prefix = line.substr(0, line.find(' '));
    line.erase(0, prefix.size() + 1);
    return prefix;
}

} // namespace

BuilderProcess::BuilderProcess(const Launch& launch, const std::vector<std::string>& launcher, WrittenPaths& written,
                               Group group) {
    if (!launcher.empty()) {
        Command command{launcher, launch.command.folder, launcher_environment()};
        command.arguments.insert(command.arguments.end(), {own_program(), std::string(relay_subcommand)});
        process_.emplace(command);
        relayed_.emplace();
        greeting_ = to_hex(launch);
        return;
    }
    if (launch.observing != Observing::nothing) {
        log_.emplace(launch.observing, written);
        observer_.emplace([this](const PathUse& use) { log_->add(use); });
    }
    process_.emplace(launch.command, observer_ ? &*observer_ : nullptr, group);
}

void BuilderProcess::send(std::string line) {
    process_->send(relayed_ ? std::exchange(greeting_, {}) + ' ' + line : std::move(line));
}

std::optional<std::string> BuilderProcess::receive(std::chrono::milliseconds timeout) {
    std::optional<std::string> line = process_->receive(timeout);
    if (line && relayed_) {
        if (line->starts_with('!')) {
            throw Error(line->substr(1));
        }
        SentObservation sent;
        from_hex(take_prefix(*line), sent);
        for (auto& [path, access] : sent.entries) {
            relayed_->accesses.try_emplace(std::move(path), std::move(access));
        }
        relayed_->is_complete = sent.is_complete;
    }
    return line;
}

Observation BuilderProcess::take_observation() {
    if (relayed_) {
        relayed_->is_remote = true;
        return std::exchange(*relayed_, {});
    }
    return log_ ? log_->take() : Observation();
}

void relay() {
    WrittenPaths written;
    std::optional<BuilderProcess> builder;
    for (std::string line; std::getline(std::cin, line);) {
        std::string answer;
        try {
            if (const std::string greeting = take_prefix(line); !builder) {
                Launch launch;
                from_hex(greeting, launch);
                for (const std::string& name : launch.unset_variables) {
                    if (const auto value = environment_variable(name.c_str())) {
                        launch.command.environment->push_back(name + '=' + *value);
                    }
                }
                launch.observing = Observer::obstacle() ? Observing::nothing : launch.observing;
                builder.emplace(launch, std::vector<std::string>(), written,
                                Group::shared); // it ends with the launcher
            }
            builder->send(std::move(line));
            const std::string reply =
                builder->receive(std::chrono::years(100)).value_or(""); // the build keeps the time
            answer = to_hex(to_send(builder->take_observation())) + ' ' + reply;
        } catch (const Error& error) {
            const std::string_view message = error.what();
            answer = fmt::format("!{}", message.substr(0, message.find('\n')));
        }
        std::cerr << (builder ? builder->process().take_log() : "") << std::flush;
        std::cout << answer << '\n' << std::flush;
    }
}

} // namespace assetninja
