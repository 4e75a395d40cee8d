#include "cache/remote_link.hpp"

#include "cache/shared_folder.hpp"
#include "core/interrupt.hpp"
#include "core/system.hpp"

#include <assetninja/diagnostic.hpp>

#include <fmt/format.h>

namespace assetninja {
namespace {

constexpr unsigned max_connections = 96;

/// A request is repeated, because S3 fails one now and then by design.
constexpr int max_attempts = 2;

} // namespace

const Network& network() {
    static const Network& loaded =
        *reinterpret_cast<const Network* (*)()>(load_from_module(ASSETNINJA_NETWORK_MODULE, "assetninja_network"))();
    return loaded;
}

bool RemoteLink::is_up(Direction direction) {
    std::call_once(is_opened_, [&] {
        try {
            const Network& module = network();
            transport_ = address_.folder.empty() ? module.open_http(address_) : open_shared_folder(address_.folder);
        } catch (const std::exception& error) {
            give_up(Direction::download, error.what());
        }
    });
    return !is_down_ && !is_interrupted() && (direction == Direction::download || !refuses_uploads_);
}

bool RemoteLink::send(Direction direction, const Request& request) {
    bool has_succeeded = false;
    take_connection();
    for (int attempt = 1; is_up(direction); ++attempt) {
        try {
            on_progress(0);
            has_succeeded = request(*transport_, [this](uint64_t bytes) { on_progress(bytes); });
            break;
        } catch (const std::exception& error) {
            if (attempt == max_attempts) {
                const bool only_refuses_uploads = direction == Direction::upload && answers_downloads();
                give_up(only_refuses_uploads ? Direction::upload : Direction::download, error.what());
            }
        }
    }
    return_connection();
    return has_succeeded;
}

/// A failed upload does not say whether the server has refused it or has died, so this asks for an entry.
bool RemoteLink::answers_downloads() {
    try {
        transport_->size_of("ac/" + std::string(64, '0'), [this](uint64_t bytes) { on_progress(bytes); });
        return true;
    } catch (const std::exception&) {
        return false;
    }
}

void RemoteLink::take_connection() {
    std::unique_lock lock(mutex_);
    has_connection_.wait(lock, [&] { return busy_connections_ < connections_; });
    ++busy_connections_;
    stall_detector_.begin_request(StallDetector::Clock::now());
}

void RemoteLink::return_connection() {
    const std::scoped_lock lock(mutex_);
    stall_detector_.end_request(StallDetector::Clock::now());
    --busy_connections_;
    has_connection_.notify_one();
    if (connections_ < max_connections) {
        ++connections_;
        has_connection_.notify_one();
    }
}

void RemoteLink::on_progress(uint64_t bytes) {
    const std::scoped_lock lock(mutex_);
    stall_detector_.count_bytes(StallDetector::Clock::now(), bytes);
    if (stall_detector_.has_stalled()) {
        give_up(Direction::download, "it is too slow, or does not answer");
    }
    if (is_down_ || is_interrupted()) {
        throw Error("the request was called off");
    }
}

void RemoteLink::give_up(Direction direction, std::string_view reason) {
    const bool is_upload = direction == Direction::upload;
    std::call_once(has_warned_, [&] {
        if (!is_interrupted()) {
            warn_(fmt::format("this build goes on without {}the remote cache '{}': {}", is_upload ? "writing to " : "",
                              address_.name, reason));
        }
    });
    (is_upload ? refuses_uploads_ : is_down_) = true;
}

} // namespace assetninja
