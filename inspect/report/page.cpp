// The page's data. Rows are lists and not objects, since there may be a million. page/data.js reads them.
#include "inspect/report/report.hpp"

#include "inspect/explain/json.hpp"
#include "inspect/graph/dependency_graph.hpp"

#include <algorithm>
#include <set>

namespace assetninja {
namespace {

constexpr unsigned char page_bytes[] = {
#include "report_page.inc"
};

class DataWriter {
public:
    DataWriter(const Report& report, JsonWriter& json)
        : report_(report), json_(json), graph_(*report.inspection), owners_(graph_.owners()),
          reasoner_(*report.inspection, /*follows_chains=*/false) {}

    void write_members() {
        const Journal& journal = report_.journal;
        json_.key("name").text(report_.inspection->target().name);
        json_.key("start").number(journal.start / 1000);
        json_.key("duration").number(journal.duration);
        json_.key("workers").number(journal.workers);
        write_json(journal.diagnostics, json_.key("diagnostics"));
        json_.key("assets").list([&] {
            for (const NodeId owner : owners_) {
                json_.list([&] { write_asset(owner); });
            }
        });
        json_.key("jobs").list([&] {
            for (const Journal::Entry& entry : journal.entries) {
                json_.list([&] { write_job(entry); });
            }
        });
        json_.key("words").texts(words_);
    }

private:
    /// Writes a text that many rows share as its position in a table.
    void write_word(std::string_view word) {
        const auto [entry, is_new] = word_numbers_.try_emplace(std::string(word), words_.size());
        if (is_new) {
            words_.push_back(entry->first);
        }
        json_.number(entry->second);
    }

    void write_asset_number(NodeId id) {
        json_.number(std::ranges::lower_bound(owners_, graph_.owner_of(id)) - owners_.begin());
    }

    void write_sub_id(NodeId id) {
        const DeclaredProduct* product = graph_.node(id).product;
        product != nullptr ? json_.number(format_as(product->sub_id)) : json_.verbatim("null");
    }

    void write_asset(NodeId owner) {
        const Node node = graph_.node(owner);
        json_.text(node.name);
        write_word(node.platform->name);
        json_.list([&] {
            for (const Job& job : node.source != nullptr ? node.source->jobs : std::span<Job>()) {
                for (const DeclaredProduct& product : job.declared->products) {
                    json_.list([&] { write_product(job, product); });
                }
            }
        });
        std::set<std::pair<Dependency::Kind, NodeId>> dependencies; // whichever of its jobs or products has them
        for (const Dependency* dependency : graph_.dependencies_of(owner)) {
            dependencies.emplace(dependency->kind, dependency->to);
        }
        json_.list([&] {
            for (const auto& dependency : dependencies) {
                json_.list([&] {
                    write_word(name_of(dependency.first));
                    write_asset_number(dependency.second);
                    write_sub_id(dependency.second);
                });
            }
        });
    }

    void write_product(const Job& job, const DeclaredProduct& product) {
        const Product* made = job.record->find(product.sub_id);
        json_.number(format_as(product.sub_id));
        json_.text(product.path);
        write_word(product.type);
        write_word(product.label);
        write_word(job.builder().name());
        json_.number(made != nullptr ? made->file.stat.size : 0);
        json_.number(product.intermediate ? 1 : 0);
    }

    void write_job(const Journal::Entry& entry) {
        const Job* job = report_.job_of(entry);
        job != nullptr ? write_asset_number(graph_.id_of(*job->source)) : json_.text(entry.source);
        write_word(entry.builder);
        write_word(job != nullptr && job->source->jobs.size() == 1 ? "" : entry.job);
        write_word(name_of(entry.ending));
        json_.number(entry.timing.start);
        json_.number(entry.timing.end - entry.timing.start);
        json_.number(entry.timing.worker);
        json_.number(job != nullptr ? job->record->history.milliseconds : 0);
        write_word(job != nullptr ? summarize(find_reasons(*job, entry.ending)) : "");
    }

    Reasons find_reasons(const Job& job, Journal::Ending ending) {
        using enum Journal::Ending;
        if (ending == failed || ending == waiting) {
            return reasoner_.why_it_is_pending(job);
        }
        return ending == pruned ? reasoner_.why_it_was_pruned(job) : reasoner_.why_it_ran(job);
    }

    const Report& report_;
    JsonWriter& json_;
    const DependencyGraph graph_;
    const std::vector<NodeId> owners_;
    Reasoner reasoner_;
    std::unordered_map<std::string, size_t> word_numbers_;
    std::vector<std::string_view> words_;
};

} // namespace

void print_page(std::span<const Report> reports, Printer& printer) {
    constexpr std::string_view slot = "{{data}}";
    const std::string_view page(reinterpret_cast<const char*>(page_bytes), sizeof(page_bytes));
    printer.write(page.substr(0, page.find(slot)));
    JsonWriter json(printer);
    json.objects(reports, [&](const Report& report) { DataWriter(report, json).write_members(); });
    printer.write(page.substr(page.find(slot) + slot.size()));
}

} // namespace assetninja
