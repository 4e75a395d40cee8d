#pragma once

#include "cache/network/network.hpp"
#include "cache/stall_detector.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace assetninja {

using Warn = std::function<void(const std::string&)>;

/// Returns the network module, which the first call loads.
const Network& network();

/// Stands between a build and a server that may be dead, slow or refusing. Once a request has failed twice or the
/// server has stalled, it warns, once, and sends no more requests of that kind. Any thread may call it.
class RemoteLink {
public:
    enum class Direction : uint8_t { download, upload };

    /// Returns whether it got what it wanted. It may be called again after it has thrown.
    using Request = std::function<bool(Transport&, const Transport::Progress&)>;

    RemoteLink(RemoteAddress address, Warn warn) : address_(std::move(address)), warn_(std::move(warn)) {}

    /// Returns false if `request` returned false, failed, or was not sent. It never throws.
    bool send(Direction direction, const Request& request);

    /// Opens the transport if need be. Returns whether requests are still being sent.
    bool is_up(Direction direction);

private:
    bool answers_downloads();
    void take_connection();
    void return_connection();
    void on_progress(uint64_t bytes);
    void give_up(Direction direction, std::string_view reason);

    const RemoteAddress address_;
    const Warn warn_;
    std::once_flag is_opened_;
    std::unique_ptr<Transport> transport_;
    std::atomic<bool> is_down_ = false;
    std::atomic<bool> refuses_uploads_ = false;
    std::once_flag has_warned_;

    std::mutex mutex_; ///< It guards the members below.
    std::condition_variable has_connection_;
    /// The limit on connections grows by one with each answer, because a burst of TLS handshakes would look like a slow
    /// server.
    unsigned connections_ = 8;
    unsigned busy_connections_ = 0;
    StallDetector stall_detector_;
};

} // namespace assetninja
