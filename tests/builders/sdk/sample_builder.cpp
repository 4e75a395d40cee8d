// Does what its source is called. sample_builder.py does the same, so that one test holds both SDKs to one behaviour.
#include <assetninja/builder.hpp>

#include <cstdio>
#include <cstdlib>
#include <iostream>

namespace {

using namespace assetninja::sdk;

void declare_everything(CreateJobs& request) {
    request.jobs.push_back({.key = "all",
                            .products = {{.path = "a", .type = "text"},
                                         {.path = "b", .label = "Würfel"},
                                         {.path = "c", .label = "c", .sub_id = 7, .intermediate = true}},
                            .dependencies = {{.source = "plain"},
                                             {.source = "*.x",
                                              .sub_ids = {1, 2},
                                              .job_key = "k",
                                              .product_type = "t",
                                              .label = "l*",
                                              .type = DependencyType::fingerprint,
                                              .optional = true,
                                              .closure = true}},
                            .parameters = Value::parse(R"({"n": 4})", "")});
    request.hints = {{.source = "a.png", .settings = Value::parse(R"({"texture": {"usage": ["color"]}})", "")},
                     {.source = "a.bin", .consumed = true}};
    request.warn("careful", "other.txt", 3);
}

void create_jobs(CreateJobs& request) {
    const auto argument = [&] { return request.settings.at("of").string(); };
    if (request.source == "everything") {
        declare_everything(request);
    } else if (request.source == "labels") {
        for (const std::string& label : request.settings.at("of").strings()) {
            request.jobs.push_back({.key = label, .products = {{.path = label + ".out", .label = label}}});
        }
    } else if (request.source == "text") {
        request.warn(request.read_text(argument()));
    } else if (request.source == "json") {
        request.warn(request.read_json(argument()).at("text").string());
    } else if (request.source == "glob") {
        for (const std::string& match : request.glob(argument())) {
            request.warn(match);
        }
    } else if (request.source == "noise") {
        std::cout << "from the language" << std::flush;
        std::printf("from C");
        request.warn(std::to_string(std::system("echo from a child; cat")));
    } else if (request.source == "throw") {
        request.find("cure.txt");
        throw std::out_of_range("no such thing");
    }
}

void process_job(ProcessJob& request) {
    const Input& input = request.input("plain", 5);
    request.write(0, input.read() + " " + std::to_string(request.job.parameters->at("n").integer(0, 9)));
    request.write(sub_id_for("Würfel"), input.label + " " + input.hash + " " + input.dependencies.at(0).asset_id);
    write_file(request.make_temp_dir() / "scratch", request.read("late.txt"));
    copy_bytes(request.make_temp_dir() / "scratch", request.output(request.job.products.at(2).sub_id));
    request.product_dependencies = {{.source = "*.png"}, {.source = "b.png", .sub_id = 0, .from = 0}};
}

} // namespace

int main() {
    return serve({.patterns = {"*.a", "!b.a"},
                  .create_jobs = create_jobs,
                  .process_job = process_job,
                  .version = "3",
                  .files = {"table.csv"},
                  .platform_independent = true});
}
