#pragma once

#include <glslang/Public/ShaderLang.h>

#include <array>
#include <string_view>

namespace assetninja::shader {

struct Stage {
    std::string_view name;
    std::string_view extension;
    EShLanguage language;
    std::string_view profile;    ///< It is DXC's shader model for the stage.
    std::string_view slang_name; ///< It is the stage's name for slangc.
    int lowest_target = 0;       ///< It is the minor version of the first Vulkan whose SPIR-V has the stage.
};

inline constexpr std::array<Stage, 14> stages{{
    {"vertex", "vert", EShLangVertex, "vs_6_6", "vertex"},
    {"tesscontrol", "tesc", EShLangTessControl, "hs_6_6", "hull"},
    {"tesseval", "tese", EShLangTessEvaluation, "ds_6_6", "domain"},
    {"geometry", "geom", EShLangGeometry, "gs_6_6", "geometry"},
    {"fragment", "frag", EShLangFragment, "ps_6_6", "fragment"},
    {"compute", "comp", EShLangCompute, "cs_6_6", "compute"},
    {"task", "task", EShLangTask, "as_6_6", "amplification", 2},
    {"mesh", "mesh", EShLangMesh, "ms_6_6", "mesh", 2},
    {"raygen", "rgen", EShLangRayGen, "lib_6_6", "raygeneration", 2},
    {"intersect", "rint", EShLangIntersect, "lib_6_6", "intersection", 2},
    {"anyhit", "rahit", EShLangAnyHit, "lib_6_6", "anyhit", 2},
    {"closest", "rchit", EShLangClosestHit, "lib_6_6", "closesthit", 2},
    {"miss", "rmiss", EShLangMiss, "lib_6_6", "miss", 2},
    {"callable", "rcall", EShLangCallable, "lib_6_6", "callable", 2},
}};

/// Returns the stage with this name or extension, or null.
constexpr const Stage* find_stage(std::string_view name) {
    for (const Stage& stage : stages) {
        if (stage.name == name || stage.extension == name) {
            return &stage;
        }
    }
    return nullptr;
}

} // namespace assetninja::shader
