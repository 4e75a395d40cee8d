#pragma once

#include "cache/network/failure.hpp"
#include "cache/network/network.hpp"
#include "cache/stall_detector.hpp"

#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>

namespace assetninja {

using Warn = std::function<void(const std::string&)>;

/// Stands between a build and a server that may be dead, slow or refusing. Any thread may call it.
///
/// A request that fails is repeated after a pause, and if it is lost in the end, that costs no other request. Whether
/// the server is gone is a question of its own, which a probe answers: it asks for an entry that nobody has. Requests
/// that have failed wait for the probe, so an outage does not use up their attempts.
class RemoteLink {
public:
    enum class Purpose : uint8_t { lookup, download, upload };

    using Clock = std::chrono::steady_clock;
    using Open = std::function<std::unique_ptr<Transport>()>;

    /// Returns whether it got what it wanted. It may be called again after it has thrown.
    using Request = std::function<bool(Transport&, const Transport::Progress&)>;

    /// `open` is called for the first request. A server that is gone is left alone for the time `rest`, and not for
    /// good, since a long build should not lose its cache to a restart.
    RemoteLink(std::string name, Open open, Warn warn, Clock::duration rest = std::chrono::minutes(1));

    /// Warns of the requests that were lost, unless it has warned already.
    ~RemoteLink();

    /// Returns false if the request did, or was lost, or was not sent. It does not throw. `what` is how a warning names
    /// the file.
    bool send(Purpose purpose, std::string_view what, const Request& request);

    /// Opens the transport if need be. Returns whether such requests are being sent.
    bool is_up(Purpose purpose);

private:
    struct Attempt;
    class Retries;

    /// What has become of the requests that have one purpose.
    struct Tally {
        std::atomic<uint64_t> successes = 0;
        std::atomic<unsigned> suspicion = 0; ///< It grows with each loss, and ends with a success.
        std::atomic<Clock::time_point> rests_until{};
    };

    Attempt attempt(Purpose purpose, const Request& request, unsigned earlier_stalls);
    Attempt probe(unsigned earlier_stalls);
    void wait_for_server(uint64_t signs_of_life);
    void note_loss(Purpose purpose, std::string_view what, const RequestFailure& failure, bool have_others_succeeded);
    void take_connection();
    void return_connection();
    void give_up(Purpose purpose, std::string_view reason);
    bool is_resting(Purpose purpose) { return Clock::now() < tally_of(purpose).rests_until.load(); }
    Tally& tally_of(Purpose purpose) { return tallies_.at(static_cast<size_t>(purpose)); }

    const std::string name_;
    const Open open_;
    const Warn warn_;
    const Clock::duration rest_;
    std::once_flag is_opened_;
    std::unique_ptr<Transport> transport_;
    std::atomic<uint64_t> signs_of_life_ = 0;
    std::atomic<bool> has_warned_ = false;
    std::array<Tally, 3> tallies_;
    std::mutex probe_mutex_; ///< The thread that probes holds it.

    std::mutex mutex_; ///< It guards what follows. `busy_connections_` may be read without it.
    std::condition_variable has_connection_;
    unsigned connections_ = 8; ///< Each request allows one more. A burst of TLS handshakes would look like a stall.
    std::atomic<unsigned> busy_connections_ = 0;
    Latency latency_;
    size_t losses_ = 0;
    std::string first_loss_;
};

} // namespace assetninja
