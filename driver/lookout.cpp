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

bool has_changed_since(const Moment& moment, const std::string& file) {
    try {
        return moment.precedes(stat_file(file)) || moment.precedes(stat_file(std::string(parent_of(file))));
    } catch (const Error&) {
        return false;
    }
}

bool contains(const std::set<std::string>& files, const std::string& file) {
    const std::string any = join(parent_of(file), "*");
    const std::string extension(extension_of(file));
    return files.contains(file) || files.contains(any) || files.contains(any + (extension.empty() ? "." : extension));
}

} // namespace

void Lookout::watch_trees(const std::set<std::string>& roots) {
    events_.forget_all();
    folders_.clear();
    outside_.clear();
    is_incomplete_ = false;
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
    std::vector<std::string> watched;
    std::exception_ptr refusal;
    const auto enter = [&](const std::string& path) {
        try {
            if (!refusal && events_.watch(join(root, path))) {
                watched.push_back(path);
                return true;
            }
        } catch (const Error&) {
            refusal = std::current_exception();
        }
        return false;
    };
    Listing listing;
    try {
        listing = enter("") ? walk(root, "", enter) : Listing();
    } catch (const Error&) { // the build will say what is wrong
        listing.folders = std::move(watched);
        is_incomplete_ = true;
    }
    if (refusal) {
        std::rethrow_exception(refusal);
    }
    for (const std::string& folder : listing.folders) {
        folders_.insert(join(root, folder));
    }
    for (const std::string& link : listing.links) {
        watch_outside(destination_of(join(root, link)));
    }
}

bool Lookout::watch_files(const std::vector<std::string>& files, const Moment& start) {
    bool is_late = false;
    for (const std::string& file : files) {
        is_late |= files_.insert(file).second && watch_file(file) && has_changed_since(start, file);
    }
    return is_late;
}

bool Lookout::knows_file(const std::string& file) const {
    return contains(files_, file);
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
    return is_incomplete_ || contains(outside_, path) || folders_.contains(path) ||
           marks_generated_folder(name_of(path)) ||
           (kind != FileKind::file && kind != FileKind::absent && !name_of(path).starts_with('.'));
}

/// Returns whether anything of interest has happened.
bool Lookout::listen(std::optional<std::chrono::milliseconds> timeout) {
    const auto end = Clock::now() + timeout.value_or(0ms);
    while (true) {
        const FileEvents::Batch batch = events_.wait(timeout);
        bool is_of_interest = batch.may_lack_some;
        must_sweep_ |= batch.may_lack_some;
        for (const std::string& path : batch.paths) {
            if (contains(outside_, path) || folders_.contains(parent_of(path)) ||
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
    News news{.is_sweeping = std::exchange(must_sweep_, false)};
    std::erase_if(pending_, [&](const auto& entry) {
        const auto& [path, last_event] = entry;
        if (Clock::now() - last_event < longest_pause_of_a_writer && kind_of(path) == FileKind::file &&
            !name_of(path).starts_with('.') && is_being_written(path)) {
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
        return must_sweep_ || pending_.size() > most_files_in_a_save ||
               std::ranges::any_of(pending_, [&](const auto& entry) {
                   const std::string& path = entry.first;
                   return is_sweeping(path) ||
                          (kind_of(path) == FileKind::absent && (files_.contains(path) || is_missed(path)));
               });
    };
    std::optional<Clock::time_point> sweep_deadline;
    while (true) {
        if (listen(pending_.empty() ? std::nullopt : std::optional(time_between_looks_at_a_writer))) {
            const auto end = Clock::now() + longest_wait_for_calm;
            while (Clock::now() < end &&
                   (listen(calm_after_a_save) || (is_upheaval() && listen(calm_after_an_upheaval)))) {
            }
        }
        News news = take_finished_files();
        if (news.is_sweeping && !pending_.empty()) { // a scan would find what is still being written
            sweep_deadline = sweep_deadline.value_or(Clock::now() + longest_wait_for_calm);
            must_sweep_ = Clock::now() < *sweep_deadline;
        }
        if (!must_sweep_ && (news.is_sweeping || !news.files.empty())) {
            return news;
        }
    }
}

} // namespace assetninja
