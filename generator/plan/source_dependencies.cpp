#include "generator/plan/source_dependencies.hpp"

#include "core/folder.hpp"
#include "core/path.hpp"

#include <assetninja/glob.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace assetninja {
namespace {

/// The path in `root` that differs from `path` in letter case at most.
std::optional<std::string> find_ignoring_case(const std::string& root, std::string_view path) {
    if (path.empty()) {
        return "";
    }
    if (const auto folder = find_ignoring_case(root, parent_of(path))) {
        const std::string wanted = fold_case(name_of(path));
        for (const FolderEntry& entry : list_folder(join(root, *folder))) {
            if (fold_case(entry.name) == wanted) {
                return join(*folder, entry.name);
            }
        }
    }
    return std::nullopt;
}

} // namespace

struct SourceDependencies::Located {
    struct Match {
        std::string file;
        FileStat stat;

        static auto fields(auto& self) { return std::tie(self.file, self.stat); }
    };

    std::map<std::string, Match> matches; ///< By their names.
    std::set<std::string> folders;        ///< Where a file's coming or going would have changed the matches.

    void try_file(const std::string& name, const std::string& file) {
        if (!matches.contains(name)) {
            if (const FileStat stat = stat_file(file); stat.is_file()) {
                matches[name] = {file, stat};
            }
        }
    }

    void add_folders(const std::string& root, std::string_view folder) {
        while (folders.insert(join(root, folder)).second && !folder.empty()) {
            folder = parent_of(folder);
        }
    }

    Hash stats() const {
        Encoder encoder;
        for (const auto& [name, match] : matches) {
            encoder.add(match);
        }
        return hash_bytes(encoder.bytes());
    }
};

SourceDependencies::Located SourceDependencies::locate(const Platform& platform, const std::string& name,
                                                       bool may_reuse_listings) {
    Located located;
    if (is_absolute(name)) {
        located.try_file(target_.portable(name), name);
        if (located.matches.empty()) {
            located.folders.emplace(parent_of(name));
        }
        return located;
    }
    for (size_t i = 0; i < platform.source_dirs.size() && located.matches.empty(); ++i) {
        located.try_file(name, join(platform.source_dirs[i], name));
        located.add_folders(platform.source_dirs[i], parent_of(name));
    }
    if (located.matches.empty() && Glob::has_wildcards(name)) {
        const Glob glob(name);
        for (const std::string& root : platform.source_dirs) {
            const auto listing = list(root, parent_of(glob.folder()), glob.is_recursive(), may_reuse_listings);
            for (const std::string& path : listing->files) {
                if (glob.matches(path)) {
                    located.try_file(path, join(root, path));
                }
            }
            for (const std::string& folder : listing->folders) {
                located.add_folders(root, folder);
            }
        }
    }
    return located;
}

std::shared_ptr<const Listing> SourceDependencies::list(const std::string& root, std::string_view folder,
                                                        bool recursive, bool reuse) {
    const std::pair key(join(root, folder), recursive);
    if (const std::scoped_lock lock(mutex_); reuse && listings_.contains(key)) {
        return listings_[key];
    }
    auto listing = std::make_shared<const Listing>(walk(root, std::string(folder), [&](auto&) { return recursive; }));
    const std::scoped_lock lock(mutex_);
    listings_.try_emplace(key, listing);
    return listing;
}

void SourceDependencies::add_to_watched(const Platform& platform, const std::string& name, const Located& located) {
    if (watched_ == nullptr) {
        return;
    }
    const std::scoped_lock lock(watched_->mutex);
    for (const std::string& dir : platform.source_dirs) {
        watched_->files.push_back(resolve(dir, name));
    }
    if (Glob::has_wildcards(name)) {
        const std::string extension(extension_of(name));
        for (const std::string& folder : located.folders) {
            watched_->files.push_back(join(folder, Glob::escape(extension) == extension ? "*" + extension : "*"));
            watched_->files.push_back(join(folder, "*."));
        }
    }
}

SourceDependencies::Observation SourceDependencies::observe(const Platform& platform, const std::string& name) {
    {
        const std::scoped_lock lock(mutex_);
        const auto& known = observations_[&platform];
        if (const auto found = known.find(name); found != known.end()) {
            return found->second;
        }
    }
    Encoder contents;
    Hash stats;
    try {
        const Located located = locate(platform, name, true);
        add_to_watched(platform, name, located);
        stats = located.stats();
        contents.add(is_absolute(name) ? target_.portable(name) : name);
        // A twin's absolute path to one of its own intermediates is not what this platform would read.
        contents.add(is_inside(name, platform.intermediate_dir()));
        for (const auto& [path, match] : located.matches) {
            contents.add(path, records_.snapshot(match.file, match.stat).hash);
        }
    } catch (const Error& error) {
        // To be unreadable is a state like any other. The builder that needs the file will say so.
        contents.add(std::string_view(error.what()));
    }
    const std::scoped_lock lock(mutex_);
    return observations_[&platform].try_emplace(name, Observation{hash_bytes(contents.bytes()), stats}).first->second;
}

std::vector<std::string> SourceDependencies::files_of(const Platform& platform, const std::string& name) {
    std::vector<std::string> files;
    for (const auto& [path, match] : locate(platform, name, true).matches) {
        files.push_back(match.file);
    }
    return files;
}

Hash SourceDependencies::digest(const Platform& platform, std::span<const std::string> names) {
    Hash digest;
    for (const std::string& name : names) {
        digest += observe(platform, name).contents; // the order of absolute names depends on where the project is
    }
    return digest;
}

std::optional<std::string> SourceDependencies::find_disturbed(const Platform& platform,
                                                              std::span<const std::string> names, Moment start,
                                                              bool suspect_folders) {
    const auto is_new = [&](const auto& entry) { return start.precedes(entry.second.stat); };
    // While jobs run, only the build itself changes the intermediates, and it removes none.
    std::set<std::string> cleared;
    const auto is_suspect = [&](const std::string& folder) {
        return !folder.starts_with(platform.intermediate_dir()) && cleared.insert(folder).second &&
               start.precedes(stat_file(folder));
    };
    for (const std::string& name : names) {
        const Hash observed = observe(platform, name).stats;
        const Located now = locate(platform, name, false);
        if (now.stats() != observed || std::ranges::any_of(now.matches, is_new) ||
            (suspect_folders && std::ranges::any_of(now.folders, is_suspect))) {
            return name;
        }
    }
    return std::nullopt;
}

std::string note_on_letter_case(const Platform& platform, std::span<const std::string> names) {
    for (const std::string& name : names) {
        const auto has_it = [&](const std::string& root) { return stat_file(resolve(root, name)).exists(); };
        if (is_absolute(name) || std::ranges::any_of(platform.source_dirs, has_it)) {
            continue;
        }
        for (const std::string& root : platform.source_dirs) {
            if (const auto other = find_ignoring_case(root, name); other && other != name) {
                return note(fmt::format("'{}' differs only in letter case from '{}'; spell it as the file is named",
                                        name, *other));
            }
        }
    }
    return "";
}

} // namespace assetninja
