#pragma once

#include "generator/project/target.hpp"
#include "generator/project/walk.hpp"
#include "generator/state/records.hpp"

#include <span>
#include <unordered_map>

namespace assetninja {

/// The files whose coming, going or change would change a source dependency. `<folder>/*` stands for any in a
/// folder, `<folder>/*.png` for those with that extension, and `<folder>/*.` for those with none, such as subfolders.
struct WatchedPaths {
    std::mutex mutex;
    std::vector<std::string> files;
};

/// What the names of source dependencies stand for on disk. A name is a source path, a glob or an absolute path. Each
/// is looked up once, so that all the keys of a round describe one state of the files. Any thread may call it.
class SourceDependencies {
public:
    SourceDependencies(const Target& target, Records& records, WatchedPaths* watched = nullptr)
        : target_(target), records_(records), watched_(watched) {}

    /// Covers the path and the bytes, or the absence, of all that `names` stand for.
    Hash digest(const Platform& platform, std::span<const std::string> names);

    /// The files that `name` stands for.
    std::vector<std::string> files_of(const Platform& platform, const std::string& name);

    /// The `start` of a request that is about to be sent.
    Moment begin_request() const { return created_.next(); }

    /// A name whose files a builder that began at `start` may have seen otherwise than `digest` describes them.
    ///
    /// A file that came and went leaves no trace but in its folder's time. That time also moves for harmless reasons,
    /// so a request that is being repeated should not `suspect_folders` again.
    std::optional<std::string> find_disturbed(const Platform& platform, std::span<const std::string> names,
                                              Moment start, bool suspect_folders);

private:
    struct Located;

    struct Observation {
        Hash contents;
        Hash stats;
    };

    Located locate(const Platform& platform, const std::string& name, bool may_reuse_listings);
    std::shared_ptr<const Listing> list(const std::string& root, std::string_view folder, bool recursive, bool reuse);
    void add_to_watched(const Platform& platform, const std::string& name, const Located& located);
    Observation observe(const Platform& platform, const std::string& name);

    const Target& target_;
    Records& records_;
    WatchedPaths* watched_;
    Moment created_ = Moment::now();
    std::mutex mutex_;
    std::map<const Platform*, std::unordered_map<std::string, Observation>> observations_;
    std::map<std::pair<std::string, bool>, std::shared_ptr<const Listing>> listings_;
};

/// A note on a source dependency that is absent, but present in other letter case. Empty if there is none.
std::string note_on_letter_case(const Platform& platform, std::span<const std::string> names);

} // namespace assetninja
