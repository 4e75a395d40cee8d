// How long one request may take. A fixed time would be too long for a server next door or too short for one overseas.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace assetninja {

using Seconds = std::chrono::duration<double>;

/// Learns how long a server takes to answer, much as TCP does for its retransmissions.
class Latency {
public:
    void add(Seconds sample) {
        if (!is_known_) {
            mean_ = sample;
            is_known_ = true;
        }
        deviation_ += (std::chrono::abs(sample - mean_) - deviation_) / 4;
        mean_ += (sample - mean_) / 8;
    }

    /// An answer that takes longer than this is unlikely to come.
    Seconds timeout() const { return is_known_ ? std::max(Seconds(0.2), 2 * mean_ + 4 * deviation_) : Seconds(1); }

private:
    bool is_known_ = false;
    Seconds mean_{};
    Seconds deviation_{};
};

/// Tells a request that hangs or trickles from one that has much to move.
///
/// The request runs up a debt of a second for each second that it takes, and pays with bytes. So it may take as long as
/// it needs while it keeps up its share of `fair_rate`. It may also pay in advance for as long as it has run, because a
/// long transfer is worth waiting for when it pauses.
class StallDetector {
public:
    static constexpr double fair_rate = 128 * 1024; ///< Bytes a second, over all connections.

    /// An upload's bytes count as moved while they are still in the socket's buffer, so it may pay further in advance.
    StallDetector(Seconds timeout, bool is_upload)
        : timeout_(timeout), max_credit_(is_upload ? 5 : 0), unpaid_bytes_(is_upload ? 16 * 1024 : 0) {}

    /// Notes that `bytes` have moved in the time `waited`, while `requests` shared the line.
    void advance(Seconds waited, uint64_t bytes, unsigned requests) {
        waited = std::min(waited, longest_wait);
        const uint64_t unpaid = std::min(bytes, unpaid_bytes_);
        unpaid_bytes_ -= unpaid;
        max_credit_ = std::min(max_credit_ + waited, Seconds(60));
        debt_ += waited;
        worst_debt_ = std::max(worst_debt_, debt_);
        debt_ = std::max(debt_ - Seconds(static_cast<double>(bytes - unpaid) * requests / fair_rate), -max_credit_);
    }

    bool has_stalled() const { return debt_ > timeout_; }

    /// Returns the longest time for which the request has been behind. For a small one, that is the server's latency.
    Seconds worst_debt() const { return worst_debt_; }

private:
    /// A transport reports more often than this, so a longer gap means that this process was stopped or starved.
    static constexpr Seconds longest_wait{0.2};

    Seconds timeout_;
    Seconds max_credit_;
    uint64_t unpaid_bytes_; ///< The first bytes of an upload leave in one go, so they say nothing about the line.
    Seconds debt_{};
    Seconds worst_debt_{};
};

} // namespace assetninja
