// What a build knows from earlier ones. A record states a fact, such as "this key gave these bytes", so a lost or
// outdated record costs work and never rightness.
#pragma once

#include "core/database.hpp"
#include "core/path.hpp"
#include "core/snapshot.hpp"
#include "host/declarations.hpp"

#include <map>
#include <mutex>

namespace assetninja {

/// Raise it with any change to the fields of a record or of a cached reply, or to what a key covers.
constexpr int records_version = 5;

/// The digest of all that a job's products may depend on.
struct JobKey {
    Hash hash;

    bool operator==(const JobKey&) const = default;
    static auto fields(auto& self) { return std::tie(self.hash); }
};

/// One reply to create_jobs.
struct Plan {
    Name builder;
    bool is_hinted = false; ///< Whether other sources' hints were among the settings.
    Hash key;               ///< Of the builder, platform, source, settings and source dependencies.
    ThinVector<std::string> source_dependencies;
    ThinVector<Hint> hints;
    std::vector<DeclaredJob> jobs;

    static auto fields(auto& self) {
        return std::tie(self.builder, self.is_hinted, self.key, self.source_dependencies, self.hints, self.jobs);
    }
};

struct Product {
    DeclaredProduct declared;
    Snapshot file;
    bool is_ours = false; ///< Whether the file with that stat is known to be one that a build wrote.

    static auto fields(auto& self) { return std::tie(self.declared, self.file, self.is_ours); }
};

/// Something that differed from a job's run before. See history.hpp.
struct Cause {
    enum class Kind : uint8_t {
        source,            ///< Its bytes.
        builder,           ///< Its identity. The subject is the part that changed last.
        setting,           ///< The subject is the key. The value may be a hint's.
        source_dependency, ///< The subject is its name.
        input,             ///< The subject is its source.
        context,           ///< A fingerprint dependency, or a reference within its closure.
        declaration,       ///< The reply to create_jobs, for no other cause that is known.
        product            ///< One was missing or edited.
    };

    Kind kind = Kind::source;
    std::string subject; ///< Empty for a setting, source dependency or input that has gone.
    SubId sub_id{};      ///< Of an input.

    bool operator==(const Cause&) const = default;
    static auto fields(auto& self) { return std::tie(self.kind, self.subject, self.sub_id); }
};

/// About a job's last good run, for the user and for the schedule. It has been pruned since if a job that it reads
/// from has a later `build`.
struct History {
    int64_t build = 0;         ///< When that build began, in microseconds since 1970. 0 if there has been no run.
    uint32_t milliseconds = 0; ///< How long it took when it was last built rather than restored.
    bool was_restored = false;
    ThinVector<Cause> causes; ///< Empty for a first run.
    std::vector<uint32_t> marks;

    static auto fields(auto& self) {
        return std::tie(self.build, self.milliseconds, self.was_restored, self.causes, self.marks);
    }
};

/// When a worker had a job, in microseconds from the start of the build.
struct Timing {
    int64_t start = 0;
    int64_t end = 0;
    uint32_t worker = 0;

    static auto fields(auto& self) { return std::tie(self.start, self.end, self.worker); }
};

/// What has become of a job in the present build. It is not stored.
struct Progress {
    struct Failure {
        JobKey key;
        std::vector<Diagnostic> diagnostics;
    };

    uint16_t runs = 0;
    uint8_t repeats = 0;       ///< Runs that ended with a key that an earlier run had.
    bool was_affected = false; ///< Something that it depends on had to run.
    ThinVector<JobKey> earlier_keys;
    Timing timing; ///< The last one.
    std::unique_ptr<Failure> failure;

    void fail(JobKey key, std::vector<Diagnostic> diagnostics) {
        failure = std::make_unique<Failure>(Failure{key, std::move(diagnostics)});
    }
};

/// A job's last good run.
struct JobRecord {
    Name builder;
    Name name;
    JobKey key;
    std::vector<Product> products;                      ///< Sorted by SubId.
    ThinVector<std::string> source_dependencies;        ///< Those that it found while running.
    ThinVector<ProductDependency> product_dependencies; ///< Sorted by `from`.
    History history;
    Progress progress;

    const Product* find(SubId sub_id) const;
    void for_each_dependency_of(SubId from, const std::function<void(const ProductDependency&)>& visit) const;

    static auto fields(auto& self) {
        return std::tie(self.builder, self.name, self.key, self.products, self.source_dependencies,
                        self.product_dependencies, self.history);
    }
};

/// About one source on one platform.
struct SourceRecord {
    Snapshot file;
    std::vector<Plan> plans;
    std::vector<JobRecord> jobs; ///< Sorted by builder and name.

    static auto fields(auto& self) { return std::tie(self.file, self.plans, self.jobs); }
};

/// One of the things that a builder's identity is the hash of.
struct Ingredient {
    std::string what;
    Hash hash;

    auto operator<=>(const Ingredient&) const = default;
    static auto fields(auto& self) { return std::tie(self.what, self.hash); }
};

/// One reply to describe, and what the builder used to give it.
struct BuilderRecord {
    Hash key; ///< Of the command, of its environment and of the files that make up the builder.
    Description description;
    std::vector<std::string> startup;          ///< The names of FileStates that it uses before its first request.
    std::vector<std::string> standard_folders; ///< Of a script's Python.
    std::vector<Ingredient> ingredients;
    std::string last_change; ///< What first differed from the ingredients before these.

    static auto fields(auto& self) {
        return std::tie(self.key, self.description, self.startup, self.standard_folders, self.ingredients,
                        self.last_change);
    }
};

/// Source dependencies that many jobs have in common, as they were when one of those ran.
struct FileSet {
    struct Member {
        std::string name;
        Hash digest;

        static auto fields(auto& self) { return std::tie(self.name, self.digest); }
    };

    std::vector<Member> members;

    static auto fields(auto& self) { return std::tie(self.members); }
};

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

    explicit Records(const std::string& file);

    /// Until `load`, a source's record is read when it is asked for.
    void load_all_but_sources();
    void load();

    /// Cheapest when called in the order of the paths. Not for concurrent use.
    Stored<SourceRecord>& source(const SourcePath& path, Name platform);
    Stored<BuilderRecord>& builder(const std::string& name) { return builders_[name]; }
    Stored<Snapshot>& file(const std::string& path) { return files_[path]; }

    /// Those that have a snapshot here: source dependencies, builders' files, catalogs and the ownership list.
    std::vector<std::string> files() const;

    void for_each_product(const std::function<void(std::string_view platform, const Product&)>& visit) const;

    /// The snapshot of a file that has `stat`, taken only if the recorded one is out of date. Any thread may call it.
    Snapshot snapshot(const std::string& file, const FileStat& stat);

    /// Null if there is no such set. Any thread may call these.
    const FileSet* file_set(const std::string& name);
    void add_file_set(const std::string& name, FileSet set);

    /// Whether any record has changed in this build.
    bool has_changes() const;

    /// Whether this build began with no records.
    bool was_empty() const { return was_empty_; }

    /// Keeps the work so far, in case the build ends early. Any error is left for `save` to report.
    /// With `only`, it does not look for other sources' changes.
    void try_to_save(const std::vector<SourceKey>* only = nullptr);

    void save();

    /// Also drops the records that this build had no use for. All must have been loaded.
    void save_and_trim();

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
