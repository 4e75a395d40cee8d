#include "restat_tool/product_folder.hpp"

#include "core/atomic_file.hpp"
#include "core/folder.hpp"
#include "core/path.hpp"

#include <assetninja/diagnostic.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace assetninja {
namespace {

constexpr std::string_view header = "# AssetNinja wrote these, and may replace or remove them. Format 1.\n";

Name folded(std::string_view path) {
    return Name(fold_case(path));
}

[[noreturn]] void fail_in_the_way(const std::string& file, std::string_view what) {
    throw Error(fmt::format("'{}' is in the way of a product: it is {}", file, what) +
                note("AssetNinja replaces only what it wrote; move that away, or choose another OUTPUT_DIR"));
}

} // namespace

ProductFolder::ProductFolder(std::string root) : root_(std::move(root)) {
    make_folders(root_);
}

std::unique_lock<std::mutex> ProductFolder::lock_and_load() {
    std::unique_lock lock(mutex_);
    if (!is_loaded_) {
        load();
        is_loaded_ = true;
    }
    return lock;
}

void ProductFolder::load() {
    const std::string text = stat_file(list_file()).exists() ? read_file(list_file()) : "";
    if (!text.starts_with(header)) {
        return;
    }
    files_.reserve(std::ranges::count(text, '\n'));
    std::string_view rest = std::string_view(text).substr(header.size());
    for (size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
        const std::string_view line = rest.substr(0, end);
        rest.remove_prefix(end + 1);
        if (line.empty() || is_absolute(line) || line.starts_with("../") || line.find("/../") != std::string::npos) {
            continue; // damage must not lead out of the folder
        }
        if (line.ends_with('/')) {
            folders_.emplace(line.substr(0, end - 1));
        } else {
            files_[folded(line)].path = Name(line);
        }
    }
    is_saved_ = rest.empty(); // an unfinished line could name a user's file
}

std::string ProductFolder::file_of(std::string_view path) const {
    return join(root_, path);
}

std::string ProductFolder::list_file() const {
    return file_of(".assetninja-owned");
}

void ProductFolder::vouch_for(std::string path) {
    const std::scoped_lock lock(mutex_);
    if (is_real_folder(parent_of(path))) {
        vouched_for_.insert(std::move(path));
    }
}

bool ProductFolder::is_vouched_for(std::string_view path) {
    const std::scoped_lock lock(mutex_);
    return !is_loaded_ && vouched_for_.contains(path);
}

bool ProductFolder::owns(std::string_view path) {
    if (is_vouched_for(path)) {
        return true;
    }
    const auto lock = lock_and_load();
    const auto owned = files_.find(folded(path));
    return owned != files_.end() && owned->second.path == path;
}

bool ProductFolder::holds(std::string_view path) {
    const bool is_ours = owns(path);
    const auto lock = lock_and_load();
    return is_ours && is_real_folder(parent_of(path)) && stat_link(file_of(path)).is_file();
}

void ProductFolder::claim(std::string_view path) {
    if (is_vouched_for(path)) {
        return;
    }
    const auto lock = lock_and_load();
    const Name key = folded(path);
    const auto owned = files_.find(key);
    if (owned == files_.end() || owned->second.path != path) {
        append(path);
        files_[key].path = Name(path);
    }
}

void ProductFolder::reclaim(std::string_view path) {
    claim(path);
    const auto lock = lock_and_load();
    for (std::string_view folder = parent_of(path); !folder.empty(); folder = parent_of(folder)) {
        if (folders_.emplace(folder).second) {
            append(fmt::format("{}/", folder));
        }
    }
}

void ProductFolder::make_room(std::string_view path) {
    if (is_vouched_for(path)) {
        return;
    }
    const auto lock = lock_and_load();
    make_folder_at(parent_of(path));
    const Name key = folded(path);
    const FileKind kind = stat_link(file_of(path)).kind;
    // What is absent is disowned, so that a file which the user puts there is the user's.
    if (const auto owned = files_.find(key);
        owned != files_.end() && (owned->second.path != path || kind == FileKind::absent)) {
        remove(key);
    }
    if (kind == FileKind::folder) {
        clear_folder(path);
    }
}

bool ProductFolder::keep(std::string_view path) {
    const auto lock = lock_and_load();
    const auto owned = files_.find(folded(path));
    if (owned == files_.end() || owned->second.path != path) {
        return false;
    }
    owned->second.is_kept = true;
    return true;
}

size_t ProductFolder::sweep() {
    auto lock = lock_and_load();
    std::vector<Name> dead;
    for (auto& [key, owned] : files_) {
        if (!std::exchange(owned.is_kept, false)) {
            dead.push_back(key);
        }
    }
    for (const Name key : dead) {
        remove(key);
    }
    lock.unlock();
    tidy();
    return dead.size();
}

void ProductFolder::tidy() {
    const std::scoped_lock lock(mutex_);
    if (is_loaded_) {
        remove_empty_folders("");
        if (!is_saved_) {
            save();
        }
    }
}

void ProductFolder::append(std::string_view line) {
    if (!list_) {
        if (!is_saved_) {
            save();
        }
        list_ = std::make_unique<File>(list_file(), File::Mode::append);
    }
    list_->write(fmt::format("{}\n", line));
}

void ProductFolder::make_folder_at(std::string_view path) {
    if (is_real_folder(path)) {
        return;
    }
    make_folder_at(parent_of(path));
    remove(folded(path));
    if (stat_link(file_of(path)).exists()) {
        fail_in_the_way(file_of(path), "not a folder");
    }
    append(fmt::format("{}/", path));
    folders_.emplace(path);
    make_folder(file_of(path));
}

void ProductFolder::clear_folder(std::string_view path) {
    std::vector<Name> inside;
    for (const auto& [key, owned] : files_) {
        if (is_inside(owned.path, path)) {
            inside.push_back(key);
        }
    }
    for (const Name key : inside) {
        remove(key);
    }
    remove_empty_folders(path);
    if (!remove_folder_if_empty(file_of(path))) {
        fail_in_the_way(file_of(path), "a folder with other files in it");
    }
    real_folders_.clear();
}

bool ProductFolder::is_real_folder(std::string_view path) {
    if (path.empty() || real_folders_.contains(path)) {
        return true;
    }
    return is_real_folder(parent_of(path)) && stat_link(file_of(path)).kind == FileKind::folder &&
           real_folders_.emplace(path).second;
}

void ProductFolder::remove(Name folded_path) {
    if (const auto owned = files_.find(folded_path); owned != files_.end()) {
        // Behind a symbolic link, the name is that of somebody else's file.
        if (is_real_folder(parent_of(owned->second.path))) {
            remove_file(file_of(owned->second.path));
        }
        files_.erase(owned);
        is_saved_ = false;
    }
}

void ProductFolder::remove_empty_folders(std::string_view top) {
    for (auto folder = folders_.end(); folder != folders_.begin();) { // backwards, for children before parents
        --folder;
        if ((top.empty() || is_inside(*folder, top)) &&
            (!is_real_folder(*folder) || remove_folder_if_empty(file_of(*folder)))) {
            real_folders_.erase(*folder);
            folder = folders_.erase(folder);
            is_saved_ = false;
        }
    }
}

void ProductFolder::save() {
    std::string text(header);
    for (const std::string& folder : folders_) {
        text.append(folder).append("/\n");
    }
    for (const auto& [key, owned] : files_) {
        text.append(owned.path.text()).append("\n");
    }
    list_.reset();
    AtomicFile::remove_drafts(list_file());
    AtomicFile file(list_file());
    file.write(text);
    file.commit();
    is_saved_ = true;
}

} // namespace assetninja
