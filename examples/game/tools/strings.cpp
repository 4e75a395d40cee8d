// Turns a language's "key = text" lines into a table that a game indexes by number.
//
// English gives two products: its texts, and the list of keys, which fixes their order. Every other language depends
// on that list alone, so a reworded English text rebuilds no translation, and a new key rebuilds them all.
#include <assetninja/builder.hpp>

#include <map>
#include <sstream>

namespace {

using namespace assetninja::sdk;

constexpr const char* english = "text/english.strings";
constexpr SubId texts_id = 0;
constexpr SubId keys_id = 1;

std::map<std::string, std::string> read_texts(Request& request) {
    std::map<std::string, std::string> texts;
    std::istringstream lines(request.read_text(request.source));
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
        if (const size_t equals = line.find(" = "); equals != std::string::npos) {
            texts[line.substr(0, equals)] = line.substr(equals + 3);
        } else if (!line.empty()) {
            throw Error("expected 'key = text'", request.source, number);
        }
    }
    return texts;
}

void create_jobs(CreateJobs& request) {
    Job job{.products = {{.path = request.source + ".table", .type = "strings", .sub_id = texts_id}}};
    if (request.source == english) {
        job.products.push_back({.path = request.source + ".keys", .type = "string_keys", .sub_id = keys_id});
    } else {
        job.dependencies.push_back({.source = english, .sub_ids = {keys_id}});
    }
    request.jobs.push_back(job);
}

void process_job(ProcessJob& request) {
    auto texts = read_texts(request);
    std::string keys;
    if (request.source == english) {
        for (const auto& [key, text] : texts) {
            keys.append(key).append("\n");
        }
        request.write(keys_id, keys);
    } else {
        keys = request.input(english, keys_id).read();
    }

    std::string table;
    std::istringstream lines(keys);
    for (std::string key; std::getline(lines, key);) {
        if (!texts.contains(key)) {
            request.warn("'" + key + "' has no translation");
        }
        table.append(texts[key]).append("\n");
    }
    request.write(texts_id, table);
}

} // namespace

int main() {
    return serve({.patterns = {"*.strings"},
                  .create_jobs = create_jobs,
                  .process_job = process_job,
                  .platform_independent = true});
}
