#include "cache/cache.hpp"

#include "core/interrupt.hpp"

#include <algorithm>
#include <utility>

namespace assetninja {
namespace {

/// A few candidates are enough, because the list of files that a job reads changes far less often than those files do.
/// Each candidate costs a request when the remote cache misses.
constexpr size_t max_candidates = 8;

constexpr size_t lookups_at_a_time = 64;
constexpr size_t uploads_at_a_time = 32;

Hash second_key(const Hash& key, const Candidate& candidate, const Hash& digest) {
    return hash_values(key, candidate, digest);
}

std::optional<CacheHit> search(const std::function<std::optional<Entry>(const Hash&)>& get, const Query& query) {
    std::optional<Entry> first = get(query.key);
    if (!first) {
        return std::nullopt;
    }
    if (first->candidates.empty()) {
        return CacheHit{.result = std::move(first->result)};
    }
    for (Candidate& candidate : first->candidates) {
        const std::optional<Hash> digest = query.digest(candidate);
        if (auto second = digest ? get(second_key(query.key, candidate, *digest)) : std::nullopt) {
            return CacheHit{std::move(candidate), *digest, std::move(second->result)};
        }
    }
    return std::nullopt;
}

std::optional<CacheHit> search(Store& store, const Query& query) {
    return search([&](const Hash& key) { return store.get(key); }, query);
}

/// If two writers race, one's candidate is lost until that work runs again.
void record(Store& store, const Hash& key, const CacheHit& hit) {
    if (hit.candidate == Candidate()) {
        store.put(key, {.result = hit.result});
        return;
    }
    store.put(second_key(key, hit.candidate, hit.digest), {.result = hit.result});
    std::vector<Candidate> candidates = store.get(key).value_or(Entry()).candidates;
    if (std::ranges::count(candidates, hit.candidate) == 0) {
        candidates.insert(candidates.begin(), hit.candidate);
        candidates.resize(std::min(candidates.size(), max_candidates));
        store.put(key, {.candidates = std::move(candidates)});
    }
}

} // namespace

struct Lookup::State {
    std::mutex mutex;
    std::function<std::optional<CacheHit>()> search; ///< It is empty once it has run or been cancelled.
    std::optional<CacheHit> hit;
    std::exception_ptr thrown; ///< The query's digest reads files, which throws on Ctrl-C.

    void run() {
        const std::scoped_lock lock(mutex);
        try {
            if (search) {
                hit = std::exchange(search, nullptr)();
            }
        } catch (...) {
            thrown = std::current_exception();
        }
    }
};

Lookup::~Lookup() {
    if (state_) {
        const std::scoped_lock lock(state_->mutex);
        state_->search = nullptr;
    }
}

std::optional<CacheHit> Lookup::take() {
    state_->run();
    if (state_->thrown) {
        std::rethrow_exception(state_->thrown);
    }
    return std::move(state_->hit);
}

Cache::Cache(const CacheSettings& settings, const Warn& warn)
    : warn_(warn), writes_to_remote_(settings.remote && settings.writes_to_remote),
      local_(settings.folder, settings.max_bytes), uploads_(uploads_at_a_time), lookups_(lookups_at_a_time) {
    if (settings.remote) {
        remote_.emplace(*settings.remote, local_, warn);
    }
}

Cache::~Cache() {
    lookups_.reset();
    uploads_.reset();
    try {
        local_.settle();
    } catch (const std::exception& error) {
        if (!is_local_broken_ && !is_interrupted()) {
            warn_(std::string("cannot trim the cache: ") + error.what());
        }
    }
}

std::optional<CacheHit> Cache::find(const Query& query) {
    if (std::optional<CacheHit> hit = search(local_, query)) {
        if (writes_to_remote_) {
            offer(query.key, *hit);
        }
        return hit;
    }
    std::optional<CacheHit> hit = remote_ ? search(*remote_, query) : std::nullopt;
    if (hit) {
        write_locally([&] { record(local_, query.key, *hit); });
    }
    return hit;
}

Lookup Cache::prefetch(Query query) {
    const auto state = std::make_shared<Lookup::State>();
    state->search = [this, query = std::move(query)] { return find(query); };
    lookups_->add([state] { state->run(); });
    return Lookup(state);
}

void Cache::add(const Hash& key, CacheHit hit, std::span<const std::string> files) {
    write_locally([&] {
        for (size_t i = 0; i < files.size(); ++i) {
            const Output& output = hit.result.outputs[i];
            local_.put_blob(output, [&](const Sink& sink) {
                compress_file(files[i], output.size, sink);
                return true;
            });
        }
        record(local_, key, hit);
        if (writes_to_remote_) {
            uploads_->add([this, key, hit = std::move(hit)] { record(*remote_, key, hit); });
        }
    });
}

void Cache::write_locally(const std::function<void()>& write) {
    try {
        if (!is_local_broken_) {
            write();
        }
    } catch (const Error& error) {
        if (!is_local_broken_.exchange(true) && !is_interrupted()) {
            warn_(std::string("this build adds no more to the cache: ") + error.what());
        }
    }
}

/// Uploads a local hit, unless the remote cache already has it.
void Cache::offer(const Hash& key, const CacheHit& hit) {
    uploads_->add([this, key, hit] {
        const auto only_ours = [&](const Candidate& candidate) {
            return candidate == hit.candidate ? std::optional(hit.digest) : std::nullopt;
        };
        if (!search([&](const Hash& any) { return remote_->audit(any); }, {key, only_ours})) {
            record(*remote_, key, hit);
        }
    });
}

} // namespace assetninja
