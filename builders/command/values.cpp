#include "builders/command/values.hpp"

#include <algorithm>

namespace assetninja::command {
namespace {

std::string as_argument(const Value& value) {
    return value.is_number() || value.is_boolean() ? to_text(value.json()) : value.string();
}

Strings setting_values(const Placeholder& placeholder, const Value& settings) {
    const auto value = settings.find(placeholder.argument);
    if (!value && !placeholder.fallback) {
        settings.fail("'" + placeholder.argument + "' is missing" +
                      note("set it, or give it a default: <SETTING:" + placeholder.argument + "=...>"));
    }
    if (!value) {
        return placeholder.fallback->empty() ? Strings() : Strings{*placeholder.fallback};
    }
    Strings values;
    std::ranges::transform(value->is_list() ? value->items() : std::vector{*value}, std::back_inserter(values),
                           as_argument);
    return values;
}

template <typename T>
Strings files_of(const std::vector<T>& items, auto file_of) {
    Strings files;
    for (const T& item : items) {
        files.push_back(sdk::to_utf8(std::invoke(file_of, item)));
    }
    return files;
}

std::filesystem::path write_input_list(const sdk::ProcessJob& request) {
    std::string lines;
    for (const std::string& file : files_of(request.inputs, &sdk::Input::file)) {
        lines.append(file).append("\n");
    }
    std::filesystem::path list = request.make_temp_dir() / "inputs.txt";
    sdk::write_file(list, lines);
    return list;
}

} // namespace

Strings declared_values(const Placeholder& placeholder, const sdk::Request& request) {
    if (placeholder.name == "SETTING") {
        return setting_values(placeholder, request.settings);
    }
    const std::filesystem::path source = sdk::to_path(request.source);
    const std::map<std::string, std::string> values{
        {"DIR", source.has_parent_path() ? sdk::to_utf8(source.parent_path()) : "."},
        {"EXT", sdk::to_utf8(source.extension())},
        {"NAME", sdk::to_utf8(source.filename())},
        {"PLATFORM", request.platform},
        {"SOURCE_PATH", request.source},
        {"STEM", sdk::to_utf8(source.stem())}};
    return {values.at(placeholder.name)};
}

Strings command_values(const Placeholder& placeholder, const sdk::ProcessJob& request) {
    const std::string& name = placeholder.name;
    const auto output_of = [&](const sdk::Product& product) { return request.output(product.sub_id); };
    if (name == "SOURCE") {
        return {sdk::to_utf8(request.file)};
    }
    if (name == "SOURCE_DIRS") {
        return files_of(request.source_dirs, std::identity());
    }
    if (name == "OUTPUT") {
        const size_t position = placeholder.argument.empty() ? 0 : std::stoul(placeholder.argument);
        return {sdk::to_utf8(output_of(request.job.products.at(position)))};
    }
    if (name == "OUTPUTS") {
        return files_of(request.job.products, output_of);
    }
    if (name == "OUTPUT_DIR") {
        return {sdk::to_utf8(output_of(request.job.products.front()).parent_path())};
    }
    if (name == "INPUTS") {
        return files_of(request.inputs, &sdk::Input::file);
    }
    if (name == "INPUT_LIST") {
        return {sdk::to_utf8(write_input_list(request))};
    }
    if (name == "TEMP_DIR") {
        const std::filesystem::path folder = request.make_temp_dir() / "scratch"; // empty, as a tool may expect
        std::filesystem::create_directory(folder);
        return {sdk::to_utf8(folder)};
    }
    if (name == "DEPFILE") {
        return {sdk::to_utf8(depfile_of(request))};
    }
    return declared_values(placeholder, request);
}

std::filesystem::path depfile_of(const sdk::ProcessJob& request) {
    return request.make_temp_dir() / "dependencies.d";
}

} // namespace assetninja::command
