#include "cache/local_store.hpp"

#include "cache/housekeeping.hpp"
#include "core/atomic_file.hpp"
#include "core/system.hpp"

#include <algorithm>
#include <chrono>

namespace assetninja {
namespace {

/// Returns whether the file is there.
bool mark_as_used(const std::string& file) {
    bool is_there = false;
    try {
        is_there = stat_file(file).is_file();
        if (is_there) {
            const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
            set_modified_time(file, now.count());
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a cache that is read-only still serves
    }
    return is_there;
}

} // namespace

std::optional<Entry> LocalStore::get(const Hash& key) {
    try {
        const std::string file = layout_.entry(key);
        auto entry = mark_as_used(file) ? decode_entry(key, read_file(file)) : std::nullopt;
        const auto has_blob = [&](const Output& output) { return use_blob(output); };
        return entry && std::ranges::all_of(entry->result.outputs, has_blob) ? std::move(entry) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void LocalStore::put(const Hash& key, const Entry& entry) {
    write_file(layout_.entry(key), [&](const Sink& sink) {
        sink(encode_entry(key, entry));
        return true;
    });
}

bool LocalStore::use_blob(const Output& output) const {
    return mark_as_used(blob_file(output));
}

bool LocalStore::put_blob(const Output& output, const std::function<bool(const Sink&)>& write) {
    return write_file(blob_file(output), write);
}

bool LocalStore::extract(const Output& output, const std::string& file) const {
    try {
        if (File copy(file, File::Mode::replace);
            !decompress_file(blob_file(output), output.size, [&](std::string_view bytes) { copy.write(bytes); })) {
            return false;
        }
        if (output.is_executable) {
            make_executable(file);
        }
        return hash_file(file) == output.hash;
    } catch (const Error&) {
        return false;
    }
}

void LocalStore::settle() {
    if (const uint64_t added = added_bytes_.exchange(0); added > 0) {
        account_for_growth(layout_, added, max_bytes_);
    }
}

bool LocalStore::write_file(const std::string& path, const std::function<bool(const Sink&)>& write) {
    AtomicFile file(path);
    if (!write([&](std::string_view bytes) { file.write(bytes); })) {
        return false;
    }
    added_bytes_ += CacheLayout::footprint(file.commit());
    return true;
}

} // namespace assetninja
