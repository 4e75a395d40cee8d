#include "core/atomic_file.hpp"

#include "core/folder.hpp"
#include "core/path.hpp"
#include "core/uv.hpp"

#include <random>

namespace assetninja {
namespace {

std::string draft_suffix(uint64_t number) {
    return fmt::format(".{:016x}.part", number);
}

uint64_t random_number() {
    thread_local std::mt19937_64 numbers = [] {
        std::random_device entropy;
        std::seed_seq seed{entropy(), entropy(), entropy(), entropy()};
        return std::mt19937_64(seed);
    }();
    return numbers();
}

} // namespace

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)), draft_(path_ + draft_suffix(random_number())) {
    try {
        file_.emplace(draft_, File::Mode::replace);
    } catch (const Error&) {
        make_folders(std::string(parent_of(path_)));
        file_.emplace(draft_, File::Mode::replace);
    }
}

AtomicFile::~AtomicFile() {
    if (!draft_.empty()) {
        file_.reset();
        uv_fs_unlink(nullptr, FsCall().get(), draft_.c_str(), nullptr);
    }
}

void AtomicFile::write(std::string_view bytes) {
    file_->write(bytes);
    size_ += bytes.size();
}

uint64_t AtomicFile::commit() {
    file_.reset();
    move_file(draft_, path_);
    draft_.clear();
    return size_;
}

void AtomicFile::remove_drafts(const std::string& path) {
    TemporaryFolder::remove_all(path + ".");
}

std::string_view AtomicFile::without_draft_suffix(std::string_view path) {
    static const size_t length = draft_suffix(0).size();
    const bool is_draft = path.ends_with(".part") && path.size() > length && path[path.size() - length] == '.';
    return is_draft ? path.substr(0, path.size() - length) : path;
}

} // namespace assetninja
