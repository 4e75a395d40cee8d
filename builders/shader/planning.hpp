#pragma once

#include <assetninja/builder.hpp>
#include <assetninja/formats/shader.hpp>

namespace assetninja::shader {

/// The text of a shader such as "a.fs" has the type and the SubId of a copy, so that a game loads either the same way.
inline constexpr formats::ShaderProduct text_as_file{"file", "", 0};

/// A job has this parameter if its stage is a guess.
inline constexpr const char* guessed_stage_key = "guessed_stage";

/// Decides whether a source is a shader or an include file, and for which API, and declares a job for each variant.
/// Each job has settings of its own, so that an edit to one variant does not rerun the others.
void create_jobs(sdk::CreateJobs& request);

} // namespace assetninja::shader
