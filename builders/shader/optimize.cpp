#include "builders/shader/optimize.hpp"

#include <spirv-tools/optimizer.hpp>

namespace assetninja::shader {
namespace {

constexpr std::array environments{SPV_ENV_VULKAN_1_0, SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_2, SPV_ENV_VULKAN_1_3};

spvtools::ValidatorOptions validation_of(const Options& options) {
    spvtools::ValidatorOptions validation;
    validation.SetSkipBlockLayout(true); // which layouts are legal depends on the features that a game enables
    validation.SetBeforeHlslLegalization(options.is_hlsl());
    validation.SetFriendlyNames(false); // they are worked out for every module, valid or not
    return validation;
}

/// The check before the passes must overlook what they are there to legalise. The scalar layout allows the most, so
/// what it rules out is wrong on every device.
bool is_legal_hlsl(const Spirv& code, spv_target_env environment, const spvtools::MessageConsumer& consumer) {
    spvtools::ValidatorOptions validation;
    validation.SetScalarBlockLayout(true);
    validation.SetFriendlyNames(false);
    spvtools::SpirvTools tools(environment);
    tools.SetMessageConsumer(consumer);
    return tools.Validate(code.data(), code.size(), validation);
}

/// Returns whether the module has an instruction, a value or an extension that SPIRV-Tools has never heard of.
bool is_newer_than_validator(const Spirv& spirv, const std::string& notes) {
    const spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
    return notes.find("unrecognized extension") != std::string::npos ||
           spvBinaryParse(context.CContext(), nullptr, spirv.data(), spirv.size(), nullptr, nullptr, nullptr) !=
               SPV_SUCCESS;
}

} // namespace

void optimize(Compiled& compiled, const Options& options, int target) {
    const spv_target_env environment = environments.at(std::min<size_t>(target, environments.size() - 1));
    spvtools::Optimizer optimizer(environment);
    std::string notes;
    optimizer.SetMessageConsumer(
        [&](spv_message_level_t, const char*, const spv_position_t&, const char* message) { notes += note(message); });

    if (options.is_hlsl()) {
        optimizer.RegisterLegalizationPasses();
    }
    if (options.optimization != Optimization::none && !options.debug) {
        optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass());
    }
    if (options.optimization == Optimization::performance) {
        optimizer.RegisterPerformancePasses();
    } else if (options.optimization == Optimization::size) {
        optimizer.RegisterSizePasses();
    }

    const Spirv& spirv = compiled.declared;
    if (optimizer.Run(spirv.data(), spirv.size(), &compiled.code, validation_of(options), /*skip_validation=*/false) &&
        (!options.is_hlsl() || is_legal_hlsl(compiled.code, environment, optimizer.consumer()))) {
        return;
    }
    if (!options.is_hlsl() && is_newer_than_validator(spirv, notes)) {
        compiled.code = spirv;
        compiled.diagnostics.push_back(
            {Severity::warning,
             "this shader is newer than the built-in validator, so it is neither validated nor optimised" + notes +
                 note("to have both, choose a newer glslc with the setting 'compiler'")});
    } else {
        compiled.diagnostics.push_back(
            {Severity::error, "the shader's SPIR-V is not valid for Vulkan 1." + std::to_string(target) + notes});
    }
}

std::string optimizer_version() {
    return spvSoftwareVersionDetailsString();
}

} // namespace assetninja::shader
