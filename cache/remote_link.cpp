#include "cache/remote_link.hpp"

#include "core/interrupt.hpp"

#include <assetninja/diagnostic.hpp>

#include <fmt/format.h>

#include <random>
#include <thread>
#include <utility>

namespace assetninja {
namespace {

using Kind = RequestFailure::Kind;

constexpr unsigned max_connections = 96;

/// This is how much time a request may waste on stalls and pauses, and how long a server may be away.
constexpr Seconds patience{3};

/// A server that has never answered is more likely absent or misconfigured than restarting, and every build waits this.
constexpr Seconds patience_with_strangers{0.3};

/// A proxy or one node of a cluster may refuse a request that the next one takes, so a small one is sent again.
constexpr unsigned max_refusals = 3;
constexpr uint64_t small_request_size = uint64_t{1} << 20U;

/// A server can answer the probe and yet fail all uploads, or all downloads. They end after so many losses in a row.
constexpr unsigned max_suspicion = 32;

unsigned suspicion_of(Kind kind, bool has_ever_succeeded) {
    switch (kind) {
    case Kind::too_large:
        return 0;
    case Kind::no_login:
        return has_ever_succeeded ? 1 : max_suspicion;
    case Kind::refused:
        return 1;
    case Kind::busy:
    case Kind::stalled:
    case Kind::unreachable:
        break;
    }
    return max_suspicion / 4; // each of these has cost seconds
}

bool is_refusal(Kind kind) {
    return kind == Kind::refused || kind == Kind::too_large || kind == Kind::no_login;
}

} // namespace

struct RemoteLink::Attempt {
    bool result = false;
    std::optional<RequestFailure> failure;
    Seconds stalled_for{};
    uint64_t bytes = 0;
};

/// Counts the failed attempts of one request.
class RemoteLink::Retries {
public:
    void add(const Attempt& failed) {
        ++failures_;
        stalls_ += failed.failure->kind() == Kind::stalled ? 1 : 0;
        refusals_ += is_refusal(failed.failure->kind()) ? 1 : 0;
        wasted_ += failed.stalled_for;
    }

    /// Pauses twice as long each time, and at random, so that the requests that failed together do not return together.
    void pause() {
        static thread_local std::minstd_rand random(std::random_device{}());
        const Seconds longest = std::min(Seconds(0.02) * (1U << std::min(failures_, 8U)), Seconds(0.5));
        const Seconds length = longest * std::uniform_real_distribution(0.5, 1.0)(random);
        std::this_thread::sleep_for(length);
        wasted_ += length;
    }

    bool have_wasted(Seconds limit) const { return failures_ > 1 && wasted_ >= limit; }
    unsigned stalls() const { return stalls_; }
    unsigned refusals() const { return refusals_; }

private:
    unsigned failures_ = 0;
    unsigned stalls_ = 0;
    unsigned refusals_ = 0;
    Seconds wasted_{};
};

RemoteLink::RemoteLink(std::string name, Open open, Warn warn, Clock::duration rest)
    : name_(std::move(name)), open_(std::move(open)), warn_(std::move(warn)), rest_(rest) {}

RemoteLink::~RemoteLink() {
    if (losses_ > 0 && !has_warned_ && !is_interrupted()) {
        warn_(fmt::format("{} to the remote cache '{}' failed",
                          losses_ == 1 ? "1 request" : fmt::format("{} requests", losses_), name_) +
              note(first_loss_));
    }
}

bool RemoteLink::is_up(Purpose purpose) {
    std::call_once(is_opened_, [&] {
        try {
            transport_ = open_();
        } catch (const std::exception& error) {
            give_up(Purpose::lookup, error.what());
        }
    });
    return transport_ && !is_interrupted() && !is_resting(purpose);
}

bool RemoteLink::send(Purpose purpose, std::string_view what, const Request& request) {
    Tally& tally = tally_of(purpose);
    const uint64_t earlier_successes = tally.successes;
    for (Retries retries; is_up(purpose);) {
        take_connection();
        if (is_resting(purpose)) {
            return_connection();
            break;
        }
        const Attempt last = attempt(purpose, request, retries.stalls());
        return_connection();
        if (!last.failure) {
            ++tally.successes;
            tally.suspicion = 0;
            return last.result;
        }
        const uint64_t signs_of_life = signs_of_life_;
        retries.add(last);
        const bool is_lost = retries.have_wasted(patience) || retries.refusals() == max_refusals ||
                             (is_refusal(last.failure->kind()) && last.bytes > small_request_size);
        if (!is_lost && is_up(purpose)) {
            retries.pause();
        }
        wait_for_server(signs_of_life);
        if (is_lost) {
            note_loss(purpose, what, *last.failure, tally.successes != earlier_successes);
            break;
        }
    }
    return false;
}

RemoteLink::Attempt RemoteLink::attempt(Purpose purpose, const Request& request, unsigned earlier_stalls) {
    std::unique_lock lock(mutex_);
    const Seconds timeout = latency_.timeout() * (1U << earlier_stalls);
    lock.unlock();

    Attempt made;
    StallDetector detector(timeout, purpose == Purpose::upload);
    Clock::time_point last_report = Clock::now();
    const auto advance = [&](uint64_t bytes) {
        const Clock::time_point now = Clock::now();
        detector.advance(now - std::exchange(last_report, now), bytes, std::max(busy_connections_.load(), 1U));
    };
    try {
        made.result = request(*transport_, [&](uint64_t bytes) {
            advance(bytes);
            made.bytes += bytes;
            signs_of_life_ += purpose == Purpose::download && bytes > 0 ? 1 : 0;
            if (is_interrupted()) {
                throw Error("interrupted");
            }
            if (bytes == 0 && detector.has_stalled()) {
                throw RequestFailure(Kind::stalled, "it is too slow, or does not answer");
            }
        });
    } catch (const RequestFailure& failure) {
        made.failure = failure;
    } catch (const std::exception& error) { // a shared folder or the local cache has refused
        made.failure.emplace(Kind::refused, error.what());
    }
    advance(0);
    made.stalled_for = detector.worst_debt();
    if (!made.failure) {
        ++signs_of_life_;
        lock.lock();
        latency_.add(detector.worst_debt());
    }
    return made;
}

/// It uses GET, since a reply to HEAD has no body that could explain a refusal.
RemoteLink::Attempt RemoteLink::probe(unsigned earlier_stalls) {
    const auto ask = [](Transport& transport, const Transport::Progress& progress) {
        const auto refuse = [](std::string_view) {
            throw RequestFailure(Kind::refused, "it answers for a key that nobody has stored, so it is not a cache");
        };
        return transport.get("ac/" + std::string(64, '0'), refuse, progress);
    };
    return attempt(Purpose::lookup, ask, earlier_stalls);
}

/// Returns once the server has shown more than `signs_of_life`, or has been found to be gone.
void RemoteLink::wait_for_server(uint64_t signs_of_life) {
    const std::scoped_lock lock(probe_mutex_);
    for (Retries retries; signs_of_life_ == signs_of_life && is_up(Purpose::lookup);) {
        const Attempt last = probe(retries.stalls());
        if (!last.failure) {
            return;
        }
        retries.add(last);
        const Kind kind = last.failure->kind();
        const bool is_stranger = signs_of_life == 0 && kind != Kind::busy && kind != Kind::stalled;
        if (!retries.have_wasted(is_stranger ? patience_with_strangers : patience)) {
            retries.pause();
        } else if (signs_of_life_ == signs_of_life) {
            give_up(Purpose::lookup, last.failure->what());
            return;
        }
    }
}

/// Losses take longer than successes, so they come in a row at the end of any batch. One counts against its purpose
/// only if nothing else of that purpose has succeeded in all the time that it was tried.
void RemoteLink::note_loss(Purpose purpose, std::string_view what, const RequestFailure& failure,
                           bool have_others_succeeded) {
    const std::scoped_lock lock(mutex_);
    if (losses_++ == 0) {
        const std::string_view verb = purpose == Purpose::upload ? "upload" : "download";
        first_loss_ = fmt::format("cannot {} {}: {}", verb, what, failure.what());
    }
    Tally& tally = tally_of(purpose);
    const unsigned added = have_others_succeeded ? 0 : suspicion_of(failure.kind(), tally.successes > 0);
    tally.suspicion += added;
    if (added > 0 && tally.suspicion >= max_suspicion) {
        give_up(purpose, failure.what());
    }
}

void RemoteLink::take_connection() {
    std::unique_lock lock(mutex_);
    has_connection_.wait(lock, [&] { return busy_connections_ < connections_; });
    ++busy_connections_;
}

void RemoteLink::return_connection() {
    const std::scoped_lock lock(mutex_);
    --busy_connections_;
    has_connection_.notify_one();
    if (connections_ < max_connections) {
        ++connections_;
        has_connection_.notify_one();
    }
}

/// Only uploads can end by themselves: an entry is of no use without its blobs, and a writer reads what it adds to.
void RemoteLink::give_up(Purpose purpose, std::string_view reason) {
    for (Tally& tally : tallies_) {
        if (purpose != Purpose::upload || &tally == &tally_of(purpose)) {
            tally.rests_until = Clock::now() + rest_;
        }
    }
    if (!has_warned_.exchange(true) && !is_interrupted()) {
        warn_(fmt::format("this build goes on without {}the remote cache '{}': {}",
                          purpose == Purpose::upload ? "writing to " : "", name_, reason));
    }
}

} // namespace assetninja
