#include "inspect/keys.hpp"

#include "generator/plan/judge.hpp"

#include <fmt/format.h>

#include <set>

namespace assetninja {
namespace {

std::string line(std::string_view what, const Hash& hash = {}) {
    return hash == Hash() ? fmt::format("  {}\n", what) : fmt::format("  {} {}\n", what, hash.hex());
}

std::string describe_builder(const Builder& builder) {
    std::string text = fmt::format("builder {}\n", builder.name()) + line("identity", builder.identity);
    for (const auto& [what, hash] : builder.ingredients) {
        text += line(what, hash);
    }
    return text;
}

std::string describe_files(std::string_view verb, std::span<const std::string> names, const Job& job,
                           const Target& target, SourceDependencies& dependencies) {
    std::set<std::string> lines;
    for (const std::string& name : dependencies.files().expand(names)) {
        lines.insert(line(fmt::format("{} {}", verb, describe_name(target.portable_path(name))),
                          dependencies.digest(job.platform(), {&name, 1})));
    }
    return fmt::format("{}", fmt::join(lines, ""));
}

/// A job that is tied to its checkout has the same key everywhere, and still misses.
std::string describe_ties(const Job& job, const Target& target, SourceDependencies& dependencies) {
    const Checkout checkout(target, *job.source, job.builder());
    const std::vector<std::string> names = dependencies.files().expand(job.record->source_dependencies);
    const Hash location_digest = checkout.location_digest(names);
    std::string text = location_digest == Hash() ? "" : line("folders", location_digest);
    for (const std::string& name : names) {
        text += checkout.binds(name) ? line("this checkout alone has " + describe_name(name), checkout.here()) : "";
    }
    if (job.builder().observing == Observing::nothing && !job.builder().declares_all()) {
        text += line("not cached, because its builder is not observed");
    }
    for (const DeclaredProduct& product : job.declared->products) {
        const std::string file = target.file_of(job.platform(), product);
        if (stat_file(file).is_file() && checkout.is_mentioned_in_file(file)) {
            text += line("this checkout's path is in " + product.path.text(), checkout.here());
        }
    }
    return text;
}

std::string describe_job(const Job& job, const Target& target, SourceDependencies& dependencies) {
    std::string text = fmt::format("job {} ({}, {}, \"{}\")\n", job.source->path.text(), job.builder().name(),
                                   job.platform().name, job.declared->name);
    text += line("key", key_of(job, job.record->source_dependencies, dependencies).hash);
    text += line("bytes", job.source->record->file.digest());
    text += line("settings " + job.assignment->settings.text());
    text += line("declared " + job.declared->json(job.source->path.text()));
    text += describe_files("read", job.plan->source_dependencies, job, target, dependencies);
    for (const auto& [producer, product, is_in_closure] : job.inputs) {
        const Product* made = producer->record->find(product->sub_id);
        text += line("input " + product->path.text(), made != nullptr ? made->file.digest() : Hash());
    }
    text += job.declared->dependencies.empty() ? "" : line("fingerprints and references", job.context);
    text += describe_files("found", job.record->source_dependencies, job, target, dependencies);
    return text + describe_ties(job, target, dependencies);
}

} // namespace

std::string describe_keys(Inspection& inspection, const std::vector<std::string>& patterns) {
    const Patterns wanted(patterns);
    std::set<const Builder*> described;
    std::string text;
    for (const Job& job : inspection.graph().jobs()) {
        if (patterns.empty() || wanted.matches(job.source->path.text())) {
            text += described.insert(&job.builder()).second ? describe_builder(job.builder()) : "";
            text += describe_job(job, inspection.target(), inspection.dependencies());
        }
    }
    return text;
}

} // namespace assetninja
