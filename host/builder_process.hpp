#pragma once

#include "core/process.hpp"
#include "host/access_log.hpp"

namespace assetninja {

/// How a builder is started.
struct Launch {
    Command command;
    Observing observing = Observing::nothing;

    /// The variables of its ENVIRONMENT that are not set here. A launcher may set them.
    std::vector<std::string> unset_variables;

    static auto fields(auto& self) {
        return std::tie(self.command.arguments, self.command.folder, self.command.environment, self.observing,
                        self.unset_variables);
    }
};

/// One running copy of a builder, with its observer.
///
/// A launcher needs the whole environment, and may start the builder on another machine. So it is given a relay to
/// start instead, which sets the environment, observes the builder there, and sends that along with each reply.
class BuilderProcess {
public:
    BuilderProcess(const Launch& launch, const std::vector<std::string>& launcher, WrittenPaths& written,
                   Group group = Group::own);

    virtual ~BuilderProcess() = default;

    void send(std::string line);

    /// Works like LineProcess::receive.
    std::optional<std::string> receive(std::chrono::milliseconds timeout);

    /// Returns the paths that the builder has used since the previous call.
    Observation take_observation();

    LineProcess& process() { return *process_; }

private:
    std::optional<AccessLog> log_;
    std::optional<Observer> observer_;
    std::optional<LineProcess> process_;
    std::optional<Observation> relayed_; ///< It is set only behind a launcher.
    std::string greeting_;               ///< The relay gets this before the first request.
};

/// The subcommand that a launcher is given to run.
constexpr std::string_view relay_subcommand = "relay";

/// Runs a builder for a build at the other end of the standard input and output, until that input ends.
void relay();

} // namespace assetninja
