#include "tests/builders/workbench.hpp"

#include "core/path.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace assetninja::test {

std::string json(const std::string& text) {
    return to_text(Json::parse(text));
}

std::string Reply::field(std::string_view key) const {
    const auto member = value.find(key);
    return member ? to_text(member->json()) : "";
}

Strings Reply::source_dependencies() const {
    return value.json().value("source_dependencies", Strings());
}

std::string Reply::messages() const {
    std::string lines;
    for (const Json& diagnostic : value.json().value("diagnostics", Json::array())) {
        std::string place = diagnostic.value("source", "");
        place += diagnostic.contains("line") ? ":" + to_text(diagnostic["line"]) : "";
        lines += place + (place.empty() ? "" : ": ") + diagnostic.value("severity", "") + ": " +
                 diagnostic.value("message", "") + "\n";
    }
    return lines;
}

const std::string& Built::operator[](const std::string& path) const {
    if (!products.contains(path)) {
        throw Error("there is no product '" + path + "'\n" + messages);
    }
    return products.at(path);
}

Workbench::Workbench(const Strings& builder)
    : folder_(real_path(std::filesystem::temp_directory_path().string()) + "/work bench "),
      builder_({builder, folder_.path()}) {}

void Workbench::write(const std::string& name, std::string_view bytes) const {
    make_folders(std::string(parent_of(path(name))));
    write_file(path(name), bytes);
}

Reply Workbench::ask(const std::string& request) {
    builder_.send(request);
    Value value = Value::parse(builder_.receive(std::chrono::minutes(5)).value(), "reply");
    return {std::move(value), builder_.take_log()};
}

Reply Workbench::describe() {
    return ask(R"({"request": "describe", "protocol": 1})");
}

Json Workbench::make_request(const std::string& name, const std::string& source, const std::string& settings) const {
    Json request;
    request["request"] = name;
    request["source"] = source;
    request["file"] = source.starts_with(':') ? "" : path("assets/" + source);
    request["source_dirs"] = Strings{path("assets"), path("engine")};
    request["platform"] = "desktop";
    request["settings"] = Json::parse(settings);
    return request;
}

Reply Workbench::create_jobs(const std::string& source, const std::string& settings) {
    return ask(to_text(make_request("create_jobs", source, settings)));
}

Built Workbench::build(const std::string& source, const std::string& settings, const Strings& inputs) {
    const Reply declared = create_jobs(source, settings);
    Built built{.messages = declared.messages(), .source_dependencies = declared.source_dependencies()};
    const std::string staging = path("staging " + std::to_string(++builds_));
    for (const Json& job : declared.value.json().value("jobs", Json::array())) {
        Json request = make_request("process_job", source, settings);
        request["job"] = job;
        request["settings"] = job.value("own_settings", request["settings"]);
        request["temp_dir"] = staging + " scratch";
        request["inputs"] = request["outputs"] = Json::array();
        for (const std::string& input : inputs) {
            request["inputs"].push_back(Json::parse(input));
        }
        for (Json product : job["products"]) {
            const std::string file = join(staging, product.value("path", ""));
            make_folders(std::string(parent_of(file)));
            product["file"] = file;
            product["source"] = source;
            request["outputs"].push_back(product);
        }

        const Reply reply = ask(to_text(request));
        built.messages += reply.messages();
        built.product_dependencies += reply.field("product_dependencies");
        for (const std::string& dependency : reply.source_dependencies()) {
            if (std::ranges::count(built.source_dependencies, dependency) == 0) {
                built.source_dependencies.push_back(dependency);
            }
        }
        for (const Json& output : request["outputs"]) {
            if (const std::string file = output.value("file", ""); stat_file(file).is_file()) {
                built.products[output.value("path", "")] = read_file(file);
                built.files[output.value("path", "")] = file;
                built.inputs.push_back(to_text(output));
            }
        }
    }
    return built;
}

} // namespace assetninja::test
