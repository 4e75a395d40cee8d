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
constexpr std::string_view last_key = "\xff\xff"; // no UTF-8 comes after it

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

void Records::load_rows(char letter, auto& table, std::string_view first, std::string_view last) {
    auto next = table.lower_bound(first);
    database_.read(letter + std::string(first), letter + std::string(last), [&](auto key, auto value) {
        const size_t known = table.size();
        const auto entry = table.try_emplace(next, std::string(key.substr(1)));
        next = std::next(entry);
        if (table.size() > known) {
            Decoder(value).read(entry->second);
        }
    });
}

void Records::load_all_but_sources() {
    if (!std::exchange(has_others_, true)) {
        load_rows(builder_table, builders_, "", last_key);
        load_rows(file_table, files_, "", last_key);
        was_empty_ = builders_.empty();
    }
}

void Records::load() {
    load_all_but_sources();
    load_rows(source_table, sources_, "", last_key);
    has_sources_ = true;
}

Stored<SourceRecord>& Records::source(const std::string& path, const std::string& platform) {
    std::string key = path + '\0' + platform;
    if (!has_sources_ && !sources_.contains(key)) {
        load_rows(source_table, sources_, key, key);
    }
    const auto entry = sources_.try_emplace(next_source_, std::move(key));
    next_source_ = std::next(entry);
    return entry->second;
}

std::vector<std::string> Records::files() const {
    std::vector<std::string> files;
    for (const auto& [file, snapshot] : files_) {
        files.push_back(file);
    }
    return files;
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

void Records::save() {
    write(false);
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
