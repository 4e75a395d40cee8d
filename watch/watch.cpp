#include "watch/watch.hpp"

#include "driver/build.hpp"
#include "watch/scan_update.hpp"
#include "watch/watcher.hpp"

#include <algorithm>
#include <list>
#include <utility>

namespace assetninja {
namespace {

/// Prints what `work` throws. Returns whether it ended without an error.
bool carry_on_after(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Error& error) {
        throw_if_interrupted();
        Console::print(format_diagnostic(error.diagnostic()));
        return false;
    }
}

/// One target, with its scan and its builders' processes kept from build to build.
class WatchedTarget {
public:
    WatchedTarget(Target target, unsigned parallel_jobs) : target_(std::move(target)), parallel_jobs_(parallel_jobs) {}

    const Target& target() const { return target_; }

    /// Returns whether the scan has `file`, which has gone, and none of the `others` is that file under a new name.
    bool misses(const std::string& file, const std::vector<std::string>& others) const {
        const auto known = kept_.scan ? find_in_scan(target_, *kept_.scan, file) : std::nullopt;
        return known && std::ranges::none_of(others, [&](const std::string& other) {
                   return is_source_or_settings(target_, other) && try_to_stat(other).inode == known->inode;
               });
    }

    /// CMake may have written the target's file anew.
    void look_at_everything() {
        forget_scan();
        if (Target fresh = load_target(target_.file); fresh.digest != target_.digest) {
            kept_.builders.clear();
            target_ = std::move(fresh);
        }
    }

    void build(const Changes& changes, Watcher& watcher) {
        const auto is_noise = [&](const std::string& file) {
            return !is_source_or_settings(target_, file) && !watcher.knows_file(file);
        };
        touched_.insert(touched_.end(), changes.files.begin(), changes.files.end());
        if (has_failed_ && !changes.needs_scan && std::ranges::all_of(changes.files, is_noise)) {
            return; // an editor's swap file, or the failing job's own log, is no reason to try again
        }
        for (bool is_behind = true; is_behind;) {
            const Moment start = Moment::now();
            WatchedPaths watched;
            kept_.watched = &watched;
            bool may_have_new_sources = false; // a dead product that was edited stays among the sources
            const bool got_through = carry_on_after([&] {
                Workspace workspace(target_, parallel_jobs_);
                may_have_new_sources = build(workspace).removed > 0 && workspace.products.has_sources();
            });
            has_failed_ |= !got_through;
            is_behind = watcher.watch_files(list_files_used(std::move(watched.files)), start) || may_have_new_sources;
            if (is_behind || !got_through) {
                forget_scan();
            }
        }
    }

private:
    void forget_scan() {
        kept_.scan.reset();
        kept_.touched.reset();
    }

    Summary build(Workspace& workspace) {
        // Another build may have seen files of which no event has told us yet.
        const bool was_overtaken = stat_link(target_.records_file()) != records_stat_;
        std::vector<std::string> touched = std::exchange(touched_, {});
        const auto update = [&](const std::string& file) { return update_scan(target_, *kept_.scan, file); };
        if (kept_.scan && !was_overtaken && std::ranges::all_of(touched, update)) {
            kept_.touched = std::move(touched);
        } else {
            forget_scan();
        }
        const Summary summary = assetninja::build(workspace, kept_);
        records_stat_ = stat_link(target_.records_file());
        if (!summary.is_empty() || has_failed_) {
            Console::print(summary.format(target_.name));
        }
        has_failed_ = !summary.succeeded();
        return summary;
    }

    /// Lists the files whose changes the watches on the source folders may miss.
    std::vector<std::string> list_files_used(std::vector<std::string> files) const {
        std::erase_if(files, [&](auto& file) { return is_inside(file, target_.state_dir); });
        files.push_back(target_.file);
        files.insert(files.end(), target_.named_dirs.begin(), target_.named_dirs.end());
        if (kept_.scan && !kept_.touched) { // only a full scan finds files that have several names
            for (const std::vector<FoundFile>* found : {&kept_.scan->sources, &kept_.scan->settings_files}) {
                for (const auto& [path, dir, stat] : *found) {
                    if (stat.has_other_names) {
                        files.push_back(join(target_.source_dirs[dir], path.text()));
                    }
                }
            }
        }
        for (const BuilderConfig& builder : target_.builders) { // a program that is missing has no record
            const std::vector<std::string>& command = builder.command.arguments;
            const std::string& program = !builder.program.empty() || command.empty() ? builder.program : command[0];
            if (is_absolute(program)) {
                files.push_back(program);
            }
        }
        return files;
    }

    Target target_;
    unsigned parallel_jobs_;
    WatchState kept_;
    std::vector<std::string> touched_; ///< The files that have had events since the last build.
    FileStat records_stat_;            ///< The stat of the records as the last build left them.
    bool has_failed_ = false;
};

} // namespace

void watch(const std::vector<Target>& targets, unsigned parallel_jobs) {
    std::list<WatchedTarget> watched;
    for (const Target& target : targets) {
        watched.emplace_back(target, parallel_jobs);
    }
    const auto is_missed = [&](const std::string& file, const std::vector<std::string>& others) {
        return std::ranges::any_of(watched, [&](const WatchedTarget& one) { return one.misses(file, others); });
    };
    Watcher watcher;
    bool has_begun = false;
    for (Changes changes{.needs_scan = true};; changes = watcher.wait(is_missed)) {
        if (changes.needs_scan) {
            std::set<std::string> roots;
            for (WatchedTarget& one : watched) {
                carry_on_after([&] { one.look_at_everything(); });
                const std::vector<std::string>& dirs = one.target().platforms.front().source_dirs;
                roots.insert(dirs.begin(), dirs.end() - 1);
            }
            watcher.watch_trees(roots);
        }
        for (WatchedTarget& one : watched) {
            one.build(changes, watcher);
        }
        if (!std::exchange(has_begun, true)) {
            Console::print("Watching for changes. Ctrl-C ends it.\n");
        }
    }
}

} // namespace assetninja
