#include "builders/command/jobs.hpp"

#include "builders/command/depfile.hpp"
#include "builders/command/values.hpp"
#include "core/file.hpp"
#include "core/path.hpp"
#include "core/process.hpp"

#include <assetninja/glob.hpp>

#include <algorithm>

namespace assetninja::command {
namespace {

Strings setting_names(const Recipe& recipe) {
    std::set<std::string> names;
    for (const Placeholder& placeholder : recipe.placeholders()) {
        if (placeholder.name == "SETTING") {
            names.insert(placeholder.argument);
        }
    }
    return {names.begin(), names.end()};
}

sdk::Product declare_product(const Recipe& recipe, size_t position, const sdk::Request& request) {
    const Strings paths = recipe.outputs[position].expand(
        [&](const Placeholder& placeholder) { return declared_values(placeholder, request); });
    if (paths.size() != 1) {
        throw Error("a setting in OUTPUTS must have one value, not " + std::to_string(paths.size()));
    }
    sdk::Product product{.path = normalize(paths.front()),
                         .type = recipe.types.empty() ? recipe.name : recipe.types[position % recipe.types.size()],
                         .label = recipe.labels.empty() ? "" : recipe.labels[position],
                         .intermediate = recipe.intermediate};
    if (recipe.labels.empty()) {
        product.sub_id = static_cast<sdk::SubId>(position);
    }
    return product;
}

/// In a glob, the brackets of a folder's name must not become wildcards too.
Strings input_sources(const Template& source, const sdk::Request& request) {
    return source.expand([&](const Placeholder& placeholder) {
        Strings values = declared_values(placeholder, request);
        if (source.has_wildcards()) {
            std::ranges::transform(values, values.begin(), Glob::escape);
        }
        return values;
    });
}

/// Only the recipe and the settings may give the program an option. A source's name may not.
Strings expand_argument(const Template& argument, const sdk::ProcessJob& request) {
    Strings words = argument.expand([&](const Placeholder& any) { return command_values(any, request); });
    const Placeholder* first = argument.leading();
    const bool starts_with_name =
        first != nullptr && std::set<std::string>{"DIR", "NAME", "SOURCE_PATH", "STEM"}.contains(first->name);
    for (const std::string& word : words) {
        if (word.find('\0') != std::string::npos) {
            throw Error("a setting has a zero character in it, which no argument can hold");
        }
        if (word.starts_with('-') && starts_with_name) {
            throw Error("<" + first->name + "> gives the argument '" + word + "', which would be read as an option" +
                        note("rename it, or put text before the placeholder, as in './' or '--name='"));
        }
    }
    return words;
}

/// The job's own files are in its key already, and their paths mean nothing to a later build.
std::set<std::string> own_files(const sdk::ProcessJob& request) {
    std::set<std::string> files{real_path(sdk::to_utf8(request.file))};
    for (const sdk::Input& input : request.inputs) {
        files.insert(real_path(sdk::to_utf8(input.file)));
    }
    for (const auto& [sub_id, file] : request.outputs) {
        files.insert(real_path(sdk::to_utf8(file)));
    }
    return files;
}

void record_depfile(sdk::ProcessJob& request) {
    const auto is_file = [](const std::string& file) { return stat_file(file).is_file(); };
    const std::set<std::string> own = own_files(request);
    const std::string temp_dir = real_path(sdk::to_utf8(request.temp_dir));
    const std::string depfile = sdk::to_utf8(depfile_of(request));
    for (const std::string& listed : read_depfile(sdk::read_text_file(depfile_of(request), depfile), is_file)) {
        const std::string real = real_path(listed);
        if (own.contains(real) || is_inside(real, temp_dir)) {
            continue;
        }
        if (!is_file(listed)) {
            request.warn("the depfile lists '" + listed + "', which is not a file");
        }
        // A link can be pointed elsewhere, so the path stays as it is, unless a ".." makes that another file.
        const std::string plain = normalize(sdk::to_utf8(std::filesystem::absolute(sdk::to_path(listed))));
        const std::string file = real_path(plain) == real ? plain : real;
        request.source_dependencies.insert(file);

        // Its source path too: a new file at that path in an earlier folder would have been read instead.
        for (const std::filesystem::path& root : request.source_dirs) {
            if (is_inside(file, sdk::to_utf8(root))) {
                request.find(relative_to(sdk::to_utf8(root), file));
            }
        }
    }
}

} // namespace

void declare_job(const Recipe& recipe, sdk::CreateJobs& request) {
    request.settings.allow_keys(setting_names(recipe));
    sdk::Job& job = request.jobs.emplace_back(sdk::Job{.key = recipe.name});
    for (size_t position = 0; position < recipe.outputs.size(); ++position) {
        job.products.push_back(declare_product(recipe, position, request));
    }
    for (const Recipe::Input& input : recipe.inputs) {
        for (const std::string& source : input_sources(input.source, request)) {
            job.dependencies.emplace_back(input.choice).source = normalize(source);
        }
    }
}

void run_job(const Recipe& recipe, sdk::ProcessJob& request) {
    Command command{{recipe.program}};
    for (const Template& argument : recipe.arguments) {
        std::ranges::move(expand_argument(argument, request), std::back_inserter(command.arguments));
    }

    const Exit exit = run_program(command);
    const std::string program = "'" + std::string(name_of(recipe.program)) + "' ";
    if (!exit.succeeded()) {
        throw Error(program + exit.describe());
    }
    if (recipe.uses("DEPFILE")) {
        if (!std::filesystem::is_regular_file(depfile_of(request))) {
            throw Error(program + "did not write <DEPFILE>");
        }
        record_depfile(request);
    }
}

} // namespace assetninja::command
