#include <assetninja/builder.hpp>

int main() {
    return assetninja::sdk::serve(
        {.patterns = {"*.loud"},
         .create_jobs = [](auto& request) { request.jobs.push_back({.products = {{.path = request.source}}}); },
         .process_job = [](auto& request) { request.write(0, request.read(request.source) + "!"); }});
}
