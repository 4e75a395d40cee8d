#pragma once

#include "core/database.hpp"
#include "generator/state/record_types.hpp"

#include <map>
#include <mutex>

namespace assetninja {

/// A record, and what is to become of its row.
template <typename Record>
struct Stored : Record {
    bool is_changed = false;
    bool is_used = false;
};

/// All records, in memory, and the database behind them.
class Records {
public:
    using SourceKey = std::pair<Name, Name>; ///< The path and the platform.

    explicit Records(const std::string& file, Database::Mode mode = Database::Mode::exclusive)
        : database_(file, records_version, mode) {}

    /// Returns whether a build has written to the file while this object read it.
    bool was_overtaken() const { return database_.was_overtaken(); }

    /// Reads all records but those of sources. Until `load` is called, a source's record is read when it is asked for.
    void load_all_but_sources();
    void load();

    /// Returns a source's record. It is fastest when called in the order of the paths, and only one thread may call it
    /// at a time.
    Stored<SourceRecord>& source(const SourcePath& path, Name platform);
    Stored<BuilderRecord>& builder(const std::string& name) { return builders_[name]; }
    Stored<Snapshot>& file(const std::string& path) { return files_[path]; }

    void for_each_product(const std::function<void(std::string_view platform, const Product&)>& visit) const;

    /// Returns the snapshot of a file that has `stat`, taken only if the recorded one is out of date. Any thread may
    /// call it.
    Snapshot snapshot(const std::string& file, const FileStat& stat);

    /// Returns null if there is no such set. Any thread may call these.
    const FileSet* file_set(const std::string& name);
    void add_file_set(const std::string& name, FileSet set);

    /// Returns whether any record has changed in this build.
    bool has_changes() const;

    /// Returns whether this build began with no records.
    bool was_empty() const { return was_empty_; }

    /// Keeps the work so far, in case the build ends early. Any error is left for `save_and_trim` to report. With
    /// `only`, it does not look for other sources' changes.
    void try_to_save(const std::vector<SourceKey>* only = nullptr);

    /// Saves the records, and drops those that were read but not used. Records about files are dropped only if all
    /// sources were read.
    void save_and_trim() { write(true); }

private:
    template <typename Record, typename Key = std::string>
    using Table = std::map<Key, Stored<Record>>;

    /// Records that are in memory already stay as they are.
    void load_rows(auto& table, const std::string& first, const std::string& last);
    void write(bool trim, const std::vector<SourceKey>* only = nullptr);

    Database database_;
    Table<SourceRecord, SourceKey> sources_;
    Table<SourceRecord, SourceKey>::iterator next_source_ = sources_.end();
    Table<BuilderRecord> builders_;
    std::mutex files_mutex_;
    Table<Snapshot> files_;
    Table<FileSet> sets_;
    bool has_others_ = false;
    bool has_sources_ = false;
    bool has_changes_ = false;
    bool was_empty_ = true;
};

} // namespace assetninja
