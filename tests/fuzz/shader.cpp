// A line of settings, and then text that is read both as a shader with pragmas and as glslang's log.
#include "builders/shader/log.hpp"
#include "builders/shader/options.hpp"
#include "builders/shader/pragma.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    const std::string settings = take_line(bytes);
    for (const Diagnostic& diagnostic : shader::parse_log(bytes)) {
        require(!diagnostic.message.empty(), "a diagnostic says something");
    }
    if (const auto once = shader::find_pragma(bytes, [](std::string_view name) { return name == "once"; })) {
        require(bytes.at(once->offset) == '#' && bytes.find("once", once->offset) != std::string_view::npos,
                "the pragma is where it is said to be");
    }
    sdk::Request request = make_request("a.glsl", bytes, settings);
    shader::read_variants(request);
}

} // namespace assetninja
