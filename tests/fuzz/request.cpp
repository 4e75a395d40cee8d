// A request to a builder that is written with the C++ SDK. Whatever it is, it gets one line of JSON for a reply.
#include "builders/sdk/cpp/protocol.hpp"
#include "tests/fuzz/fuzz.hpp"

#include <nlohmann/json.hpp>

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    static const sdk::Builder builder{
        .patterns = {"*.a"},
        .create_jobs =
            [](sdk::CreateJobs& request) {
                request.jobs.push_back(
                    {.products = {{.path = sdk::beside(request.source, "b")}}, .parameters = request.settings});
            },
        .process_job =
            [](sdk::ProcessJob& request) {
                request.output(0);
                request.product_dependencies.push_back({request.input("b.a", 1).path});
            }};
    const std::string line = sdk::answer(builder, std::string(bytes));
    require(line.find('\n') == std::string::npos, "the reply is one line");
    if (!Json::parse(line).value("diagnostics", Json()).empty()) {
        throw Error(line);
    }
}

} // namespace assetninja
