// What a builder's process was seen to do with files.
#pragma once

#include "core/folder.hpp"

#include <map>
#include <optional>

namespace assetninja {

/// All uses of one path during one request.
struct Access {
    FileStat stat;                                   ///< The stat just before the path's first use.
    std::optional<std::vector<FolderEntry>> entries; ///< What the folder held, if it was listed.
    bool was_read = false;                           ///< It was opened or run before any write to it.
    bool was_looked_at = false;                      ///< It was used in any way before any write to it.
    bool was_written = false;                        ///< The request itself has changed it.
    bool was_unsteady = false;                       ///< Something else changed it between two uses.
    bool is_declared = false;                        ///< The request or its reply names it.
    bool is_retained = false; ///< An earlier request used it, and the process may still hold what it learnt.

    /// Returns whether `now` describes what it found. A folder stays the same folder while its entries change.
    bool saw(FileStat now) const {
        now.is_being_written = false;
        return stat.is_file() ? stat == now : stat.kind == now.kind;
    }

    static auto fields(auto& self) {
        return std::tie(self.stat, self.entries, self.was_read, self.was_looked_at, self.was_written,
                        self.was_unsteady);
    }
};

/// The keys are absolute and normalised.
using Accesses = std::map<std::string, Access, std::less<>>;

struct Observation {
    Accesses accesses;
    bool is_complete = false; ///< Nothing that the process and its children did has escaped the observer.
    bool is_remote = false;   ///< It was made behind a launcher, where a file may have another stat than here.
};

/// Which processes of a builder are observed.
enum class Observing : uint8_t {
    nothing,
    children, ///< The builder itself is ours, and keeps nothing from one request to the next.
    all
};

} // namespace assetninja
