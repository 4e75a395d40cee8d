#include "driver/lookout.hpp"

#include "core/file.hpp"
#include "core/path.hpp"
#include "generator/walk.hpp"

#include <algorithm>
#include <utility>

namespace assetninja {
namespace {

using namespace std::chrono_literals;

// How long the files must be left alone before a build starts.
constexpr auto calm_after_a_save = 2ms;
constexpr auto calm_after_an_upheaval = 100ms; ///< A file has gone, or many have changed.
constexpr size_t most_files_in_a_save = 20;

constexpr auto longest_wait_for_calm = 2s;
constexpr auto longest_pause_of_a_writer = 2s; ///< Some programs keep a file open when they are done with it.
constexpr auto time_between_looks_at_a_writer = 20ms;

FileKind kind_of(const std::string& path) {
    try {
        return stat_link(path).kind;
    } catch (const Error&) {
        return FileKind::other;
    }
}

std::string destination_of(const std::string& path) {
    try {
        return real_path(path);
    } catch (const Error&) {
        return path;
    }
}

} // namespace

void Lookout::watch_trees(const std::set<std::string>& roots) {
    events_.forget_all();
    folders_.clear();
    outside_.clear();
    for (const std::string& root : roots) {
        watch_outside(root);
        watch_tree(root);
    }
    for (const std::string& file : files_) {
        watch_file(file);
    }
}

/// A folder is watched before it is listed, or one that is made in between would never be seen.
void Lookout::watch_tree(const std::string& root) {
    if (!events_.watch(root)) {
        return;
    }
    const Listing listing = walk(root, "", [&](const std::string& path) { return events_.watch(join(root, path)); });
    for (const std::string& folder : listing.folders) {
        folders_.insert(join(root, folder));
    }
    for (const std::string& link : listing.linked_files) {
        watch_outside(destination_of(join(root, link)));
    }
}

bool Lookout::watch_files(const std::vector<std::string>& files) {
    bool has_new = false;
    for (const std::string& file : files) {
        has_new |= files_.insert(file).second && watch_file(file);
    }
    return has_new;
}

bool Lookout::watch_file(const std::string& file) {
    const bool is_new = !folders_.contains(parent_of(file)) && watch_outside(file);
    const std::string real = destination_of(file);
    return (real != file && watch_outside(real)) || is_new;
}

bool Lookout::watch_outside(std::string path) {
    while (!parent_of(path).empty() && !events_.watch(std::string(parent_of(path)))) {
        path = std::string(parent_of(path));
    }
    outside_.insert(join(parent_of(path), name_of(parent_of(path)))); // its folder itself
    return outside_.insert(path).second;
}

bool Lookout::is_sweeping(const std::string& path) const {
    const FileKind kind = kind_of(path);
    return outside_.contains(path) || folders_.contains(path) || marks_generated_folder(name_of(path)) ||
           (kind != FileKind::file && kind != FileKind::absent && !name_of(path).starts_with('.'));
}

/// Returns whether anything of interest has happened.
bool Lookout::listen(std::optional<std::chrono::milliseconds> timeout) {
    const auto end = Clock::now() + timeout.value_or(0ms);
    while (true) {
        const FileEvents::Batch batch = events_.wait(timeout);
        bool is_of_interest = batch.may_lack_some;
        has_lost_events_ |= batch.may_lack_some;
        for (const std::string& path : batch.paths) {
            if (outside_.contains(path) || folders_.contains(parent_of(path)) ||
                (marks_generated_folder(name_of(path)) && folders_.contains(parent_of(parent_of(path))))) {
                pending_[path] = Clock::now();
                is_of_interest = true;
            }
        }
        if (timeout) {
            timeout = std::chrono::ceil<std::chrono::milliseconds>(end - Clock::now());
        }
        if (is_of_interest || (timeout && timeout <= 0ms)) {
            return is_of_interest;
        }
    }
}

News Lookout::take_finished_files() {
    News news{.is_sweeping = std::exchange(has_lost_events_, false)};
    std::erase_if(pending_, [&](const auto& entry) {
        const auto& [path, last_event] = entry;
        if (Clock::now() - last_event < longest_pause_of_a_writer && kind_of(path) == FileKind::file &&
            is_being_written(path)) {
            return false;
        }
        news.is_sweeping |= is_sweeping(path);
        news.files.push_back(path);
        return true;
    });
    return news;
}

News Lookout::wait(const std::function<bool(const std::string&)>& is_missed) {
    const auto is_upheaval = [&] {
        return has_lost_events_ || pending_.size() > most_files_in_a_save ||
               std::ranges::any_of(pending_, [&](const auto& entry) {
                   const std::string& path = entry.first;
                   return is_sweeping(path) ||
                          (kind_of(path) == FileKind::absent && (files_.contains(path) || is_missed(path)));
               });
    };
    while (true) {
        if (listen(pending_.empty() ? std::nullopt : std::optional(time_between_looks_at_a_writer))) {
            const auto end = Clock::now() + longest_wait_for_calm;
            while (Clock::now() < end &&
                   (listen(calm_after_a_save) || (is_upheaval() && listen(calm_after_an_upheaval)))) {
            }
        }
        if (News news = take_finished_files(); news.is_sweeping || !news.files.empty()) {
            return news;
        }
    }
}

} // namespace assetninja
