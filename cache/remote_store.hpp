#pragma once

#include "cache/action_result.hpp"
#include "cache/local_store.hpp"
#include "cache/remote_link.hpp"

namespace assetninja {

/// A shared cache in Bazel's layout. "cas/<SHA-256>" is a blob, just as the local store has it. "ac/<key>" is an
/// ActionResult that lists the blobs as its output files, so that a server keeps them together, and has the entry as
/// its standard output. Nothing here throws.
class RemoteStore : public Store {
public:
    RemoteStore(const RemoteAddress& address, LocalStore& local, Warn warn);

    std::optional<Entry> get(const Hash& key) override;

    /// Works like `get`, but a blob counts only if the server has it at its full size, whatever the local store has.
    std::optional<Entry> audit(const Hash& key);

    void put(const Hash& key, const Entry& entry) override;

private:
    using BlobCheck = std::function<bool(const Output&, const ActionResult::OutputFile&)>;

    std::optional<Entry> get_if(const Hash& key, const BlobCheck& has_blob);
    bool download(const Output& output, const ActionResult::OutputFile& file);
    bool upload(const Output& output, ActionResult::OutputFile& file);

    RemoteLink link_;
    LocalStore& local_;
};

} // namespace assetninja
