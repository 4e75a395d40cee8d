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

/// The folder in which the outputs have their products' paths.
std::string find_staging(const sdk::ProcessJob& request) {
    const sdk::Product& product = request.job.products.front();
    const std::string output = sdk::to_utf8(request.output(product.sub_id));
    return real_path(output.ends_with('/' + product.path) ? output.substr(0, output.size() - product.path.size())
                                                          : std::string(parent_of(output)));
}

/// Declares files by the paths that the program knows them by.
class Declarer {
public:
    explicit Declarer(sdk::ProcessJob& request) : request_(request) {
        if (!request.file.empty()) { // a command that runs once has none
            own_.insert(real_path(sdk::to_utf8(request.file)));
        }
        for (const sdk::Input& input : request.inputs) {
            own_.insert(real_path(sdk::to_utf8(input.file)));
        }
    }

    /// Returns false for one of the job's own files. Those are in its key already, or mean nothing to a later build.
    bool declare(std::string_view path) {
        const std::string file = plain_path(sdk::to_utf8(std::filesystem::absolute(sdk::to_path(path))));
        if (const std::string real = real_path(file);
            own_.contains(real) || is_inside(real, scratch_) || is_inside(real, staging_)) {
            return false;
        }
        request_.source_dependencies.insert(file);
        // Its source path too: a new file at that path in an earlier folder would have been read instead.
        for (const std::filesystem::path& root : request_.source_dirs) {
            if (is_inside(file, sdk::to_utf8(root))) {
                request_.find(relative_to(sdk::to_utf8(root), file));
            }
        }
        return true;
    }

private:
    sdk::ProcessJob& request_;
    std::set<std::string> own_;
    std::string scratch_ = real_path(sdk::to_utf8(request_.temp_dir));
    std::string staging_ = find_staging(request_);
};

/// Where nothing observes the program, what its arguments name is the best guess at what it reads. The builder's
/// identity has those without a placeholder.
void declare_named_files(const Template& argument, const Strings& words, Declarer& declarer) {
    for (const std::string& word : argument.placeholders().empty() ? Strings() : words) {
        for (const std::string_view path : paths_in_argument(word)) {
            if (const FileKind kind = try_to_stat(std::string(path)).kind;
                kind == FileKind::file || kind == FileKind::absent) {
                declarer.declare(path);
            }
        }
    }
}

void record_depfile(const std::string& depfile, sdk::ProcessJob& request) {
    const auto is_file = [](const std::string& file) { return stat_file(file).is_file(); };
    Declarer declarer(request);
    for (const std::string& listed : read_depfile(sdk::read_text_file(sdk::to_path(depfile), depfile), is_file)) {
        if (declarer.declare(listed) && !is_file(listed)) {
            request.warn("the depfile lists '" + listed + "', which is not a file");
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
    auto declarer = request.is_observed ? std::nullopt : std::optional(Declarer(request));
    for (const Template& argument : recipe.arguments) {
        Strings words = expand_argument(argument, request);
        if (declarer) {
            declare_named_files(argument, words, *declarer);
        }
        std::ranges::move(words, std::back_inserter(command.arguments));
    }

    const Exit exit = run_program(command);
    const std::string program = "'" + std::string(name_of(recipe.program)) + "' ";
    if (!exit.succeeded()) {
        throw Error(program + exit.describe());
    }
    const Strings depfiles = recipe.depfile           ? expand_argument(*recipe.depfile, request)
                             : recipe.uses("DEPFILE") ? Strings{sdk::to_utf8(depfile_of(request))}
                                                      : Strings();
    for (const std::string& depfile : depfiles) {
        if (!stat_file(depfile).is_file()) {
            throw Error(program + (recipe.depfile ? "did not write its DEPFILE '" + std::string(name_of(depfile)) + "'"
                                                  : "did not write <DEPFILE>"));
        }
        record_depfile(depfile, request);
    }
}

} // namespace assetninja::command
