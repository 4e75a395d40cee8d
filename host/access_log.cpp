#include "host/access_log.hpp"

#include "core/path.hpp"
#include "core/snapshot.hpp"
#include "restat_tool/reserved_names.hpp"

#include <assetninja/observing.hpp>

#include <array>
#include <fstream>
#include <utility>

namespace assetninja {
namespace {

using Kind = PathUse::Kind;

/// The system's own trees hold no inputs, and a job's outputs and scratch files are in a staging folder.
bool is_of_no_interest(std::string_view path) {
    const auto is_in = [&](std::string_view folder) { return is_or_is_inside(path, folder); };
    return is_in("/proc") || is_in("/sys") || (is_in("/dev") && !is_inside(path, "/dev/shm")) ||
           path.find(staging_prefix) != std::string_view::npos;
}

} // namespace

bool WrittenPaths::add(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    return paths_.insert(path).second;
}

void WrittenPaths::remove(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    paths_.erase(path);
}

void WrittenPaths::clear() {
    const std::scoped_lock lock(mutex_);
    paths_.clear();
}

bool WrittenPaths::covers(std::string_view path) const {
    const std::scoped_lock lock(mutex_);
    while (!paths_.empty() && !path.empty() && !paths_.contains(path)) {
        path = parent_of(path);
    }
    return paths_.contains(path);
}

void AccessLog::add(const PathUse& use) {
    const std::scoped_lock lock(mutex_);
    builder_ = builder_ == 0 ? use.thread : builder_;
    if (use.path == pause_observing_path) {
        paused_threads_.insert(use.thread);
    } else if (use.path == resume_observing_path) {
        paused_threads_.erase(use.thread);
    }
    if (paused_threads_.contains(use.thread) || (observing_ == Observing::children && use.thread == builder_)) {
        return;
    }
    observation_.is_complete &= use.kind != Kind::unknown;
    has_made_links_ |= use.kind == Kind::link;
    try {
        const std::string path = plain_path(use.path);
        if (const size_t up = use.path.find("/../"); up != std::string::npos) {
            add(Kind::look, normalize(use.path.substr(0, up))); // the way back up depends on what this is
        }
        add(use.kind, path);
        // A link of the job's own making is no dependency, but the file that it leads to is one.
        if (has_made_links_ && use.kind != Kind::write && use.kind != Kind::link && !is_inside(path, "/proc") &&
            (is_of_no_interest(path) || written_.covers(path))) {
            add(use.kind, real_path(path));
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the call is about to fail for the same reason
    }
}

void AccessLog::add(Kind kind, const std::string& path) {
    if (path.empty() || is_of_no_interest(path)) {
        return;
    }
    const FileStat stat = try_to_stat(path);
    const bool writes = kind == Kind::write || kind == Kind::link;
    if (writes && stat.kind == FileKind::folder) {
        return; // as in `mkdir -p`
    }
    Access& access = observation_.accesses.try_emplace(path, Access{stat}).first->second;
    if (!access.was_written || stat == access.stat) {
        access.was_looked_at |= !writes;
        access.was_read |= !writes && kind != Kind::look && stat.is_file();
        access.was_unsteady |= !access.saw(stat);
    }
    if (writes || kind == Kind::update) {
        access.was_written = true;
        if ((writes || !stat.exists()) && written_.add(path) && stat.exists()) {
            about_to_change_.push_back(path);
        }
    } else if (kind == Kind::list && !access.entries) {
        access.entries = list(path, stat);
        access.stat = stat;
    } else if (kind == Kind::run && stat.is_file()) {
        add_interpreter(path);
    }
}

/// The kernel opens the program of a "#!" line without a system call.
void AccessLog::add_interpreter(const std::string& script) {
    std::array<char, 256> start{};
    std::ifstream(script, std::ios::binary).read(start.data(), start.size() - 1);
    const std::string_view line = start.data();
    observation_.is_complete &= !line.starts_with("\177ELF\1"); // a 32-bit program has other numbers for its calls
    if (const size_t first = line.find_first_not_of(" \t", 2); line.starts_with("#!") && first != std::string::npos) {
        const std::string program = normalize(line.substr(first, line.find_first_of(" \t\n", first) - first));
        if (is_absolute(program) && !observation_.accesses.contains(program)) {
            add(Kind::run, program);
        }
    }
}

const std::vector<FolderEntry>& AccessLog::list(const std::string& folder, const FileStat& stat) {
    Listing& listing = listings_[folder];
    if (listing.stat != stat) {
        const bool may_change_unseen = Moment::now().precedes(stat);
        listing = {may_change_unseen ? FileStat() : stat, list_folder(folder)};
    }
    return listing.entries;
}

Observation AccessLog::take() {
    const std::scoped_lock lock(mutex_);
    for (auto& [path, access] : observation_.accesses) {
        if (access.was_written && access.stat.exists()) { // to open a file for writing is not yet to change it
            access.was_written = try_to_stat(path) != access.stat;
        }
    }
    for (const std::string& path : std::exchange(about_to_change_, {})) {
        if (!observation_.accesses.at(path).was_written) {
            written_.remove(path);
        }
    }
    has_made_links_ &= observing_ == Observing::all;
    return std::exchange(observation_, {.is_complete = true});
}

} // namespace assetninja
