// How an observed builder marks the look-ups that a declared glob covers. It looks for one of these paths, which cannot
// exist, before them and after them. What the same thread does in between is not recorded.
#pragma once

#include <string_view>

namespace assetninja {

constexpr std::string_view pause_observing_path = "/dev/null/assetninja-pause";
constexpr std::string_view resume_observing_path = "/dev/null/assetninja-resume";

} // namespace assetninja
