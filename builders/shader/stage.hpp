#pragma once

#include <glslang/Public/ShaderLang.h>

#include <array>
#include <string_view>

namespace assetninja::shader {

struct Stage {
    std::string_view name;
    std::string_view extension;
    EShLanguage language;
    int default_target = 0; ///< The minor version of the first Vulkan whose SPIR-V has the stage.
};

inline constexpr std::array<Stage, 14> stages{{
    {"vertex", "vert", EShLangVertex},
    {"tesscontrol", "tesc", EShLangTessControl},
    {"tesseval", "tese", EShLangTessEvaluation},
    {"geometry", "geom", EShLangGeometry},
    {"fragment", "frag", EShLangFragment},
    {"compute", "comp", EShLangCompute},
    {"task", "task", EShLangTask, 2},
    {"mesh", "mesh", EShLangMesh, 2},
    {"raygen", "rgen", EShLangRayGen, 2},
    {"intersect", "rint", EShLangIntersect, 2},
    {"anyhit", "rahit", EShLangAnyHit, 2},
    {"closest", "rchit", EShLangClosestHit, 2},
    {"miss", "rmiss", EShLangMiss, 2},
    {"callable", "rcall", EShLangCallable, 2},
}};

} // namespace assetninja::shader
