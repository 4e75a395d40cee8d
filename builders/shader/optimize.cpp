#include "builders/shader/optimize.hpp"

#include <spirv-tools/optimizer.hpp>

namespace assetninja::shader {
namespace {

constexpr std::array environments{SPV_ENV_VULKAN_1_0, SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_2, SPV_ENV_VULKAN_1_3};

spvtools::ValidatorOptions validation_of(const Options& options) {
    spvtools::ValidatorOptions validation;
    validation.SetSkipBlockLayout(true); // which layouts are legal depends on the features that a game enables
    validation.SetBeforeHlslLegalization(options.hlsl);
    validation.SetFriendlyNames(false); // they are worked out for every module, valid or not
    return validation;
}

} // namespace

Spirv optimize(const Spirv& spirv, const Options& options) {
    spvtools::Optimizer optimizer(environments.at(options.target()));
    std::string notes;
    optimizer.SetMessageConsumer(
        [&](spv_message_level_t, const char*, const spv_position_t&, const char* message) { notes += note(message); });

    if (options.hlsl) {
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

    Spirv optimized;
    if (!optimizer.Run(spirv.data(), spirv.size(), &optimized, validation_of(options), /*skip_validation=*/false)) {
        throw Error("the shader's SPIR-V is not valid for Vulkan 1." + std::to_string(options.target()) + notes);
    }
    return optimized;
}

std::string optimizer_version() {
    return spvSoftwareVersionDetailsString();
}

} // namespace assetninja::shader
