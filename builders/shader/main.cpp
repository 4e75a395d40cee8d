// Compiles GLSL and HLSL to SPIR-V. The code and the reflection are separate products, so that what depends on a
// shader's interface is not rebuilt for its body.
#include "builders/common/stock.hpp"
#include "builders/shader/bindings.hpp"
#include "builders/shader/compile.hpp"
#include "builders/shader/optimize.hpp"
#include "builders/shader/reflect.hpp"

#include <assetninja/formats/shader.hpp>

namespace {

using namespace assetninja;

sdk::Product declare(const formats::ShaderProduct& kind, const std::string& variant, const std::string& path) {
    sdk::Product product{.path = path, .type = std::string(kind.type), .label = kind.label(variant)};
    if (variant.empty()) {
        product.sub_id = kind.sub_id;
    }
    return product;
}

// Includes are left for process_job to find: looking for them here would take a second run of the preprocessor.
void create_jobs(sdk::CreateJobs& request) {
    for (const auto& [variant, options] : shader::read_variants(request)) {
        const std::string stem = request.source + (variant.empty() ? "" : ".") + variant;
        request.jobs.push_back({.key = variant.empty() ? shader::plain_key : variant,
                                .products = {declare(formats::shader_code, variant, stem + ".spv"),
                                             declare(formats::shader_reflection, variant, stem + ".json")}});
    }
}

void process_job(sdk::ProcessJob& request) {
    const auto options = shader::read_variants(request).at(request.job.key == shader::plain_key ? "" : request.job.key);
    if (const auto compiled = shader::compile(request, options)) {
        const shader::Spirv code = shader::optimize(*compiled, options);
        const std::string_view bytes(reinterpret_cast<const char*>(code.data()), code.size() * sizeof(code[0]));
        request.write(request.job.products.at(0).sub_id, bytes);
        const std::string reflection = shader::reflect(*compiled, options);
        request.write(request.job.products.at(1).sub_id, reflection);
        if (options.hlsl) {
            shader::warn_of_shared_bindings(Value::parse(reflection, request.source), request);
        }
    }
}

} // namespace

int main() {
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = create_jobs,
                       .process_job = process_job,
                       .version = stock::version() + ", " + shader::compiler_version() + ", " +
                                  shader::optimizer_version() + ", " + shader::reflector_version(),
                       .platform_independent = true});
}
