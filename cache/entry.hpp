// What a cache keeps under a key.
//
// Work can depend on files that it finds only while it runs, so those cannot be in the key that it is looked up by. For
// such work that key leads to candidates, and each candidate leads to a second key, which covers its files as they are
// now. Other work has its result right under the first key.
#pragma once

#include "core/hash.hpp"

namespace assetninja {

/// What one run turned out to depend on. Only the cache's user knows what the fields mean.
struct Candidate {
    std::vector<std::string> names;
    Hash location_digest;

    bool operator==(const Candidate&) const = default;
    static auto fields(auto& self) { return std::tie(self.names, self.location_digest); }
};

/// A file of a result. Its bytes are kept apart, in the blob that `hash` names.
struct Output {
    std::string path;
    Hash hash;
    uint64_t size = 0;
    bool is_executable = false;

    static auto fields(auto& self) { return std::tie(self.path, self.hash, self.size, self.is_executable); }
};

struct Result {
    std::string reply;
    std::vector<Output> outputs;

    static auto fields(auto& self) { return std::tie(self.reply, self.outputs); }
};

struct Entry {
    std::vector<Candidate> candidates; ///< The newest comes first.
    Result result;                     ///< It is used only if there are no candidates.

    static auto fields(auto& self) { return std::tie(self.candidates, self.result); }
};

/// A place that keeps entries. Any thread may call it. An entry that is damaged or cannot be reached counts as absent.
class Store {
public:
    virtual ~Store() = default;

    /// Returns an entry only once the local store has all of its blobs.
    virtual std::optional<Entry> get(const Hash& key) = 0;

    /// The entry's blobs must be in the local store.
    virtual void put(const Hash& key, const Entry& entry) = 0;
};

/// Returns the entry's bytes, with a checksum that also covers `key`.
std::string encode_entry(const Hash& key, const Entry& entry);

/// Returns nothing if the bytes are damaged, or are another key's.
std::optional<Entry> decode_entry(const Hash& key, std::string_view bytes);

} // namespace assetninja
