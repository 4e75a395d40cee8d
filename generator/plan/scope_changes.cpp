// How a scope starts: by comparing the files on disk with the index.

#include "generator/plan/scope.hpp"

#include "core/parallel.hpp"
#include "generator/plan/source_dependencies.hpp"

#include <algorithm>
#include <array>

namespace assetninja {
namespace {

/// Calls `on_change` with the path of each file that has another stat than its row, or that only one side has. Both are
/// sorted.
void compare(std::span<const FoundFile> files, const auto& rows, const Index& index, const auto& is_of_file,
             const auto& on_change) {
    auto file = files.begin();
    for (const auto& row : rows) {
        if (!is_of_file(row)) {
            continue;
        }
        const std::string_view path = index.at(row.path);
        int order = 1;
        for (; file != files.end() && (order = file->path.text().compare(path)) < 0; ++file) {
            on_change(file->path.text());
        }
        if (order != 0 || digest_stat(file->stat, file->dir) != row.stat) {
            on_change(path);
        }
        file += order == 0 ? 1 : 0;
    }
    std::for_each(file, files.end(), [&](const FoundFile& rest) { on_change(rest.path.text()); });
}

} // namespace

void Scope::add_changes(const Scan& scan, std::span<const Builder> builders, SourceDependencies& dependencies,
                        unsigned threads, const std::optional<std::vector<std::string>>& touched) {
    if (index_ && index_->setup == digest_setup(target_, builders)) {
        globs_.clear();
        for (const Index::NameRow& row : index_->names) {
            if (const std::string_view name = index_->at(row.name); Glob::has_wildcards(name) && !is_absolute(name)) {
                globs_.emplace_back(name, Glob(std::string(name)));
            }
        }
        add_changed_files(scan);
        if (!touched) {
            add_changed_products(threads);
        }
        add_changed_names(dependencies, threads, [&](const Index::NameRow& row) {
            return !touched || std::ranges::any_of(*touched, [&](const std::string& file) {
                return may_stand_for(target_.platforms[row.platform], index_->at(row.name), file);
            });
        });
        // To follow most of a large project name by name would take longer than to read all of its records.
        if (constexpr size_t few = 1000; members_.size() < std::max(few, index_->entries.size() / 2)) {
            follow();
            return;
        }
    }
    to_follow_.clear();
    members_.clear();
    changed_names_.clear();
    index_.reset();
}

void Scope::add_settings(std::string_view path) {
    const auto [subject, is_for_folder] = subject_of_settings(path);
    add(is_for_folder ? path : subject, examined);
    if (is_for_folder) {
        std::ranges::for_each(index_->starting_with(path.substr(0, path.rfind('/') + 1)),
                              [&](auto& entry) { add(entry, examined); });
    }
}

void Scope::add_changed_files(const Scan& scan) {
    const auto is_file = [&](const Index::Entry& entry) {
        if (entry.is_unsettled != 0) {
            add(entry, changed);
        }
        return entry.is_file != 0;
    };
    compare(scan.sources, index_->entries, *index_, is_file, [&](std::string_view path) { add(path, changed); });
    compare(
        scan.settings_files, index_->settings, *index_, [](const auto&) { return true; },
        [&](std::string_view path) { add_settings(path); });
    for (const Index::Note& note : index_->notes) {
        if (note.diagnostic.severity == Severity::error) { // it is about a settings file, and fails each build
            add_settings(note.path);
        }
    }
}

void Scope::add_changed_products(unsigned threads) {
    std::vector<std::array<std::string, 2>> folders;
    for (const Platform& platform : target_.platforms) {
        folders.push_back({join(target_.output_dir, platform.folder) + '/', platform.intermediate_dir() + '/'});
        for (const std::string& path : list_intermediates(platform)) {
            if (const Index::Entry* entry = index_->find(path); entry == nullptr || entry->is_file != 0) {
                add(path, changed);
            }
        }
    }
    std::mutex mutex;
    parallel_for_ranges(index_->entries.size(), threads, [&](size_t first, size_t end) {
        StatRun run;
        std::string file;
        const auto is_intact = [&](const Index::ProductRow& product) {
            file.assign(folders[product.platform][product.is_intermediate]).append(index_->at(product.path));
            try {
                return digest_stat(run.stat_link(file)) == product.stat;
            } catch (const Error&) {
                return false;
            }
        };
        for (const Index::Entry& entry : std::span(index_->entries).subspan(first, end - first)) {
            if (!std::ranges::all_of(index_->products_of(entry), is_intact)) {
                const std::scoped_lock lock(mutex);
                add(entry, changed);
            }
        }
    });
}

void Scope::add_changed_names(SourceDependencies& dependencies, unsigned threads,
                              const std::function<bool(const Index::NameRow&)>& may_have_changed) {
    std::mutex mutex;
    parallel_for(index_->names.size(), threads, [&](size_t i) {
        if (const Index::NameRow& row = index_->names[i];
            row.platform != Index::NameRow::of_sources && may_have_changed(row)) {
            const std::string name(index_->at(row.name));
            if (dependencies.digest(target_.platforms[row.platform], {&name, 1}) != row.digest) {
                const std::scoped_lock lock(mutex);
                changed_names_.insert(&row);
                add_users(name, Use::reads_file, changed);
            }
        }
    });
}

} // namespace assetninja
