#include "generator/plan/key.hpp"

#include <algorithm>

namespace assetninja {
namespace {

using Kind = Cause::Kind;

/// A sum of hashes does not depend on their order, but it does on how often each comes.
Hash hash_of(const KeyPart& part) {
    return hash_values(part.kind, part.hash);
}

void visit_source_dependencies(const Source& source, const Builder& builder, std::span<const std::string> names,
                               SourceDependencies& dependencies, const auto& visit) {
    for (const std::string& name : names) {
        visit({Kind::source_dependency, dependencies.digest(*source.platform, {&name, 1}), name});
    }
    if (std::ranges::any_of(names, is_absolute)) { // a tool may have found those beside the source, or beside itself
        visit({Kind::arrangement, hash_values(builder.location, source.dir)});
    }
}

void visit_plan(const Source& source, const Builder& builder, Name settings, std::span<const std::string> names,
                SourceDependencies& dependencies, const auto& visit) {
    const auto platform = builder.description.platform_independent ? std::string_view() : source.platform->name;
    visit({Kind::path, hash_bytes(source.path.text())});
    visit({Kind::source, source.record->file.digest()});
    visit({Kind::builder, hash_values(builder.identity, platform), builder.last_change});
    visit({Kind::setting, hash_bytes(settings), settings});
    visit_source_dependencies(source, builder, names, dependencies, visit);
}

} // namespace

Hash key_of_plan(const Source& source, const Assignment& assignment, std::span<const std::string> names,
                 SourceDependencies& dependencies) {
    Hash key;
    visit_plan(source, *assignment.builder, assignment.settings, names, dependencies,
               [&](const KeyPart& part) { key += hash_of(part); });
    return key;
}

void for_each_key_part(const Job& job, std::span<const std::string> found, SourceDependencies& dependencies,
                       const std::function<void(const KeyPart&)>& visit) {
    visit_plan(*job.source, job.builder(), job.settings(), job.plan->source_dependencies, dependencies, visit);
    visit_source_dependencies(*job.source, job.builder(), found, dependencies, visit);
    for (const Input& input : job.inputs) {
        visit({Kind::input, input.digest(), input.job->source->path.text(), input.product->sub_id});
    }
    visit({Kind::context, job.context});
    // The template also has a gap where a parameter only happens to start with the source's path.
    visit({Kind::declaration, hash_values(job.declared->declaration_template, job.declared->movable_parameters)});
}

JobKey key_of(const Job& job, std::span<const std::string> found, SourceDependencies& dependencies,
              std::optional<Kind> left_out) {
    Hash key;
    for_each_key_part(job, found, dependencies,
                      [&key, left_out](const KeyPart& part) { key += part.kind == left_out ? Hash() : hash_of(part); });
    return {key};
}

} // namespace assetninja
