#pragma once

#include "core/file.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>

struct sqlite3;

namespace assetninja {

/// Keys and values in an SQLite file that one process uses at a time. It is disposable: a file that is damaged or of
/// another version is replaced by an empty one, and a row that fails its checksum is left out.
class Database {
    class Statement;

public:
    class Writer {
    public:
        void put(std::string_view key, std::string_view value);
        void remove(std::string_view key);

    private:
        friend Database;

        Writer(sqlite3* connection, const std::string& table);
        void run(Statement& statement, std::string_view key, std::string_view value = {});

        std::unique_ptr<Statement> put_;
        std::unique_ptr<Statement> remove_;
        int result_; ///< SQLite's result for the first change that failed, or else for the last change.
    };

    enum class Mode : uint8_t {
        exclusive,
        peek ///< It only reads, and neither takes a lock nor waits for one. What it cannot read is absent.
    };

    Database(std::string file, int version, Mode mode = Mode::exclusive);
    ~Database();

    /// Visits the rows from the key `first` to the key `last`, in order. Returns false if it met damage on the way, in
    /// which case the database has been emptied.
    bool read(std::string_view first, std::string_view last,
              const std::function<void(std::string_view key, std::string_view value)>& on_row);

    /// Returns whether the file has been written to between the start of a peek and one of its reads.
    bool was_overtaken() const { return was_overtaken_; }

    /// Makes all of the changes, or none. It calls `make_changes` a second time if it has to replace a damaged file.
    void write(const std::function<void(Writer&)>& make_changes);

private:
    void open();
    void start_afresh();

    /// Throws on an error that starting afresh would not cure, such as a full disk. Returns whether all is well.
    bool check(int result) const;

    std::string file_;
    std::string table_;
    std::optional<FileStat> peeked_; ///< The file as it was when a peek began.
    bool was_overtaken_ = false;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::unique_ptr<Statement> select_;
};

} // namespace assetninja
