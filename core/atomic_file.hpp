#pragma once

#include "core/file.hpp"

#include <optional>

namespace assetninja {

/// A file that other processes, on any machine, see whole or not at all. Of several writers the last one wins.
class AtomicFile {
public:
    /// Until `commit` the bytes are in "<path>.<random>.part". Makes the folders above it.
    explicit AtomicFile(std::string path);
    AtomicFile(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::string_view bytes);

    /// Returns the file's size.
    uint64_t commit();

    /// Returns the path that a draft was meant for. Any other path is returned as it is.
    static std::string_view without_draft_suffix(std::string_view path);

    /// Removes the drafts that killed writers of `path` have left. No other process may be writing `path`.
    static void remove_drafts(const std::string& path);

private:
    std::string path_;
    std::string draft_;
    std::optional<File> file_;
    uint64_t size_ = 0;
};

} // namespace assetninja
