#pragma once

#include <algorithm>
#include <chrono>

namespace assetninja {

/// Tells a server that is dead or slow from one that has much to send, by one rule.
///
/// The server runs up a debt of a second for each second that it has a request to answer. It pays with answers and
/// with bytes. So a server that answers within `fair_latency`, or keeps up `fair_rate`, may take as long as it needs,
/// and any other uses up `limit` in a few seconds however many requests there are.
class StallDetector {
public:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    static constexpr Seconds limit{3};
    static constexpr Seconds fair_latency{0.5};
    static constexpr double fair_rate = 128 * 1024; ///< It is in bytes a second, over all connections.

    void begin_request(Clock::time_point now) {
        settle(now, {});
        ++open_requests_;
    }

    void count_bytes(Clock::time_point now, uint64_t bytes) {
        settle(now, Seconds(static_cast<double>(bytes) / fair_rate));
    }

    void end_request(Clock::time_point now) {
        settle(now, fair_latency / open_requests_); // they have waited side by side
        --open_requests_;
    }

    bool has_stalled() const { return debt_ > limit; }

private:
    void settle(Clock::time_point now, Seconds payment) {
        const Seconds waited = open_requests_ > 0 ? Seconds(now - last_settled_) : Seconds();
        debt_ = std::max(debt_ + waited - payment, Seconds());
        last_settled_ = now;
    }

    unsigned open_requests_ = 0;
    Seconds debt_{};
    Clock::time_point last_settled_;
};

} // namespace assetninja
