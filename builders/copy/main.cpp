// Ships a source as it is, with its executable bit, and sees to it that the files which it names ship too.
#include "builders/common/stock.hpp"
#include "builders/copy/named_files.hpp"

#include <assetninja/glob.hpp>

#include <nlohmann/json.hpp>

namespace {

using namespace assetninja;

/// A named file's other products have its SubId 0, so a copy that is added to them needs a label.
const Value& hint_for_copies() {
    static const Value settings = Value::parse(R"({"copy": {"label": "original"}})", "the hint");
    return settings;
}

std::string exact_name_of(const std::string& source) {
    return Glob::has_wildcards(source) ? Glob::escape(source) : source;
}

/// The job gets an image's products as inputs, to find out which of them has the name. Its parameters have the line of
/// each image, and null for each file of the kind `other`.
void declare_named_files(sdk::CreateJobs& request, sdk::Job& job) {
    using Kind = copy::Mention::Kind;
    Json lines = Json::object();
    for (const copy::NamedFile& file : copy::find_named_files(request)) {
        const std::string exact = exact_name_of(file.source);
        if (file.kind == Kind::other) {
            request.hints.push_back({.source = exact, .settings = hint_for_copies()});
            // Two maps may name each other, and a map may name the pack that has it. So the job waits for no more than
            // the copy that the hint adds, and only if that copy cannot wait for anything itself.
            if (!copy::may_name_files(file.source)) {
                job.dependencies.push_back({.source = exact, .label = "original", .optional = true});
            }
            lines[file.source] = nullptr;
        } else if (file.kind != Kind::document) {
            request.hints.push_back({.source = exact, .settings = hint_for_copies()});
            job.dependencies.push_back({.source = exact, .optional = true});
            lines[file.source] = file.line;
        } else if (exact != file.source && !request.find(file.source)) { // A glob may match nothing.
            throw Error("there is no source '" + file.source + "'", request.source, file.line);
        } else {
            job.dependencies.push_back({.source = exact, .type = sdk::DependencyType::order_only});
        }
    }
    if (!job.dependencies.empty() || !lines.empty()) {
        job.parameters = Value::wrap(std::move(lines), "parameters");
    }
}

std::string describe_lack(sdk::Request& request, const std::string& image) {
    return "the image '" + image +
           (request.find(image) ? "' is not shipped, because a rule or EXCLUDE leaves it out" : "' is missing") +
           note("if the game does not need it, set copy.named_files to false");
}

void refer_to_named_files(sdk::ProcessJob& request) {
    std::map<std::string, sdk::SubId> shipped;
    for (const sdk::Input& input : request.inputs) {
        if (input.path == input.source) {
            shipped[input.source] = input.sub_id;
        }
    }
    for (const auto& [name, line] : request.job.parameters->members()) {
        if (shipped.contains(name)) {
            request.product_dependencies.push_back({.source = name, .sub_id = shipped.at(name)});
        } else if (line.is_null()) {
            request.product_dependencies.push_back({.source = exact_name_of(name)});
        } else {
            request.diagnostics.push_back({Severity::error, describe_lack(request, name), "", line.json().get<int>()});
        }
    }
    for (const sdk::JobDependency& dependency : request.job.dependencies) {
        if (dependency.type == sdk::DependencyType::order_only) {
            request.product_dependencies.push_back({.source = dependency.source});
        }
    }
}

void create_jobs(sdk::CreateJobs& request) {
    const Value& settings = request.settings;
    settings.allow_keys({"label", "named_files", "type"});
    const auto text_of = [&](std::string_view key, const char* fallback) {
        const auto value = settings.find(key);
        return value ? value->string() : fallback;
    };
    sdk::Job job{
        .products = {{.path = request.source, .type = text_of("type", "file"), .label = text_of("label", "")}}};
    if (const auto follows = settings.find("named_files"); !follows || follows->boolean()) {
        declare_named_files(request, job);
    }
    request.jobs.push_back(std::move(job));
}

void process_job(sdk::ProcessJob& request) {
    refer_to_named_files(request);
    const std::filesystem::path& output = request.output(request.job.products.at(0).sub_id);
    sdk::copy_bytes(request.file, output);
    using std::filesystem::perms;
    const perms executable = std::filesystem::status(request.file).permissions() &
                             (perms::owner_exec | perms::group_exec | perms::others_exec);
    if (executable != perms::none) {
        std::filesystem::permissions(output, executable, std::filesystem::perm_options::add);
    }
}

} // namespace

int main() {
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = create_jobs,
                       .process_job = process_job,
                       .version = stock::version(),
                       .platform_independent = true,
                       .uncached = true});
}
