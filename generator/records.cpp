#include "generator/records.hpp"

#include "core/sorted.hpp"

#include <algorithm>
#include <utility>

namespace assetninja {
namespace {

// A row's key starts with the letter of its table.
constexpr char source_table = 's';
constexpr char builder_table = 'b';
constexpr char file_table = 'f';

void load_row(auto& table, std::string_view key, std::string_view value) {
    Decoder(value).read(table.try_emplace(table.end(), std::string(key))->second);
}

void collect_changes(char letter, auto& table, bool trim, std::vector<Database::Change>& changes) {
    for (auto& [key, record] : table) {
        if (trim && !record.is_used) {
            changes.push_back({letter + key, std::nullopt});
        } else if (std::exchange(record.is_changed, false)) {
            changes.push_back({letter + key, Encoder().add(record).bytes()});
        }
    }
}

} // namespace

const Product* JobRecord::find(SubId sub_id) const {
    const auto found = std::ranges::lower_bound(products, sub_id, {}, [](auto& p) { return p.declared.sub_id; });
    return found != products.end() && found->declared.sub_id == sub_id ? &*found : nullptr;
}

void JobRecord::for_each_dependency_of(SubId from, const std::function<void(const ProductDependency&)>& visit) const {
    for (const std::optional<SubId> owner : {std::optional<SubId>(), std::optional(from)}) {
        std::ranges::for_each(equal_span(product_dependencies, owner, &ProductDependency::from), visit);
    }
}

Records::Records(const std::string& file) : database_(file, records_version) {}

void Records::load() {
    const bool is_sound = database_.read([&](std::string_view key, std::string_view value) {
        if (key.starts_with(source_table)) {
            load_row(sources_, key.substr(1), value);
        } else if (key.starts_with(builder_table)) {
            load_row(builders_, key.substr(1), value);
        } else {
            load_row(files_, key.substr(1), value);
        }
    });
    if (!is_sound) {
        sources_.clear();
        builders_.clear();
        files_.clear();
    }
    was_empty_ = builders_.empty();
}

Stored<SourceRecord>& Records::source(const std::string& path, const std::string& platform) {
    const auto entry = sources_.try_emplace(next_source_, path + '\0' + platform);
    next_source_ = std::next(entry);
    return entry->second;
}

void Records::for_each_product(const std::function<void(std::string_view, const Product&)>& visit) const {
    for (const auto& [key, source] : sources_) {
        for (const JobRecord& job : source.jobs) {
            for (const Product& product : job.products) {
                visit(std::string_view(key).substr(key.find('\0') + 1), product);
            }
        }
    }
}

Snapshot Records::snapshot(const std::string& file, const FileStat& stat) {
    std::unique_lock lock(files_mutex_);
    Stored<Snapshot>& known = files_[file];
    known.is_used = true;
    if (known.stat != stat) {
        lock.unlock();
        const Snapshot fresh = take_snapshot(file, stat);
        lock.lock();
        known = {fresh, /*is_changed=*/true, /*is_used=*/true};
    }
    return known;
}

bool Records::has_news() const {
    const auto has_news_in = [](const auto& table) {
        return std::ranges::any_of(table, [](const auto& entry) { return entry.second.is_changed; });
    };
    return has_news_ || has_news_in(sources_) || has_news_in(builders_) || has_news_in(files_);
}

void Records::try_to_save() {
    try {
        write(false);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a lost record only costs work
    }
}

void Records::save_and_trim() {
    write(true);
}

void Records::write(bool trim) {
    std::vector<Database::Change> changes;
    collect_changes(builder_table, builders_, trim, changes);
    collect_changes(source_table, sources_, trim, changes);
    {
        const std::scoped_lock lock(files_mutex_);
        collect_changes(file_table, files_, trim, changes);
    }
    if (!changes.empty()) {
        has_news_ = true;
        database_.write(changes);
    }
}

} // namespace assetninja
