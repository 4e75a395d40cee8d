#include "cache/housekeeping.hpp"

#include "core/atomic_file.hpp"
#include "core/folder.hpp"

#include <algorithm>
#include <sstream>

namespace assetninja {
namespace {

/// The ledger misses what killed builds added, so it is checked against the files now and then.
constexpr size_t max_ledger_lines = 256;

struct CacheFile {
    std::string path;
    FileStat stat;
};

bool is_hex(std::string_view text, size_t length) {
    return text.size() == length && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// A killed build's drafts count too, and leave in their turn.
bool is_ours(std::string_view folder, std::string_view name) {
    name = AtomicFile::without_draft_suffix(name);
    const std::string_view extension = extension_of(name);
    return (extension == CacheLayout::entry_extension || extension == CacheLayout::blob_extension) &&
           name.starts_with(folder) && is_hex(name.substr(0, name.size() - extension.size()), 2 * sizeof(Hash));
}

std::vector<CacheFile> list_files(const CacheLayout& layout) {
    std::vector<CacheFile> files;
    for (const FolderEntry& folder : list_folder(layout.root())) {
        if (folder.is_link || !is_hex(folder.name, 2)) {
            continue;
        }
        for (const FolderEntry& entry : list_folder(join(layout.root(), folder.name))) {
            std::string path = join(join(layout.root(), folder.name), entry.name);
            if (const FileStat stat = stat_link(path); stat.is_file() && is_ours(folder.name, entry.name)) {
                files.push_back({std::move(path), stat});
            }
        }
    }
    return files;
}

CacheUsage sum_up(const std::vector<CacheFile>& files) {
    CacheUsage usage;
    for (const CacheFile& file : files) {
        usage.entries += file.path.ends_with(CacheLayout::entry_extension) ? 1 : 0;
        usage.blobs += file.path.ends_with(CacheLayout::blob_extension) ? 1 : 0;
        usage.bytes += CacheLayout::footprint(file.stat.size);
    }
    return usage;
}

/// If there is more than `max_bytes`, it leaves no more than `goal`.
CacheUsage trim(const CacheLayout& layout, uint64_t max_bytes, uint64_t goal) {
    std::vector<CacheFile> files = list_files(layout);
    if (uint64_t bytes = sum_up(files).bytes; bytes > max_bytes || max_bytes == 0) {
        std::ranges::sort(files, std::greater(), [](const CacheFile& file) { return file.stat.modified; });
        for (; !files.empty() && (bytes > goal || goal == 0); files.pop_back()) {
            remove_file(files.back().path);
            bytes -= CacheLayout::footprint(files.back().stat.size);
        }
    }
    const CacheUsage usage = sum_up(files);
    if (files.empty()) {
        remove_file(layout.ledger());
    } else {
        AtomicFile ledger(layout.ledger());
        ledger.write(std::to_string(usage.bytes) + "\n");
        ledger.commit();
    }
    return usage;
}

} // namespace

CacheUsage measure_cache(const CacheLayout& layout) {
    return sum_up(list_files(layout));
}

CacheUsage trim_cache(const CacheLayout& layout, uint64_t max_bytes) {
    return trim(layout, max_bytes, max_bytes);
}

void account_for_growth(const CacheLayout& layout, uint64_t added_bytes, uint64_t max_bytes) {
    uint64_t total = 0;
    size_t lines = 0;
    if (stat_file(layout.ledger()).is_file()) {
        File(layout.ledger(), File::Mode::append).write(std::to_string(added_bytes) + "\n");
        std::istringstream ledger(read_file(layout.ledger()));
        for (uint64_t bytes = 0; ledger >> bytes; ++lines) {
            total += bytes;
        }
        lines = ledger.eof() ? lines : 0;
    }
    if (total > max_bytes || lines == 0 || lines > max_ledger_lines) {
        trim(layout, max_bytes, max_bytes / 10 * 9); // with room to spare, or every build would have to trim
    }
}

} // namespace assetninja
