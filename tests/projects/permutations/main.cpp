// Writes the SPIR-V that is embedded under a name to the standard output.
#include <kernels/embedded.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    const auto code = kernels::embedded().find(argc > 1 ? argv[1] : "");
    return code && std::fwrite(code->data(), 1, code->size(), stdout) == code->size() ? 0 : 1;
}
