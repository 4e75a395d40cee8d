// Knowing a file's bytes without reading them again.
//
// An unchanged stat proves nothing about a file that is written twice within one tick of the file system's clock. So
// a Snapshot is only made in ways that rule this out: any later write changes the stat.
//
// Linux dates only the first write to a mapped page. So the stat of a file that is open for writing proves nothing
// either, and such a file is read again each time.
#pragma once

#include "core/file.hpp"
#include "core/hash.hpp"

namespace assetninja {

struct Snapshot {
    FileStat stat;
    Hash hash;

    /// Covers all that a job can depend on: the bytes, and whether the file is executable.
    Hash digest() const { return {hash.high, hash.low + (stat.is_executable ? 1 : 0)}; }

    bool operator==(const Snapshot&) const = default;
    static auto fields(auto& self) { return std::tie(self.stat, self.hash); }
};

/// A point in time, for telling which files were written after it.
class Moment {
public:
    static Moment now();

    /// Now, but not before the file clock has passed this moment. What was written before this one is then certain
    /// to count as written before the result.
    Moment next() const;

    /// Whether the file may have been written between this moment and now.
    bool precedes(const FileStat& stat) const;

private:
    Moment();

    int64_t on_file_clock_;
    int64_t exact_;
};

/// After this, any write to a file that was found to have `stat` changes that.
void wait_out_tick(const FileStat& stat);

/// Hashes a file that was found to have `stat`, waiting out its tick if it is that new. If the file has changed
/// since, its stat will no longer equal the result's.
Snapshot take_snapshot(const std::string& file, const FileStat& stat);

/// Whether nobody has touched `file` since `known` was taken of it.
bool is_untouched(const std::string& file, const Snapshot& known);

/// Whether a folder or a link on the way from `top` to `file` may have been swapped since `start`. That leaves no trace
/// in the file's own stat. A folder looks the same if it has got a new entry, and so has the folder above it: that
/// counts only with `is_strict`.
bool was_rerouted(std::string_view top, const std::string& file, const Moment& start, bool is_strict);

/// The stat of `file`, if that is a plain file that still has the digest of `known`.
std::optional<FileStat> confirm(const std::string& file, const Snapshot& known);

/// Dates a file that nobody else can see yet just before the present tick, which no later write can do.
void seal(const std::string& file);

} // namespace assetninja
