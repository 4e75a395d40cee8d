// What a server means by a status other than success.
#pragma once

#include "cache/network/failure.hpp"

#include <optional>
#include <string_view>

namespace assetninja {

/// No more than this is read of a body that only explains a status.
constexpr size_t max_explanation_size = size_t{16} * 1024;

/// Returns nothing if the reply says that there is no such file, or refuses HEAD, which a server need not allow. `body`
/// may be S3's XML, or anything else.
std::optional<RequestFailure> read_error_reply(std::string_view method, long status, std::string_view body);

} // namespace assetninja
