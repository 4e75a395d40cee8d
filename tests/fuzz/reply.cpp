// A builder's reply. The first line names the request.
#include "host/protocol.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    const std::string request = take_line(bytes);
    const auto read = [&](auto reply) { read_reply(std::string(bytes), reply); };
    if (request == "describe") {
        read(DescribeReply());
    } else if (request == "create_jobs") {
        read(CreateJobsReply());
    } else {
        read(ProcessJobReply());
    }
}

} // namespace assetninja
