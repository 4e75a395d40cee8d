#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::sdk {

/// The reply to one line of the protocol. Whatever the builder throws is in the reply, as an error.
std::string answer(const Builder& builder, const std::string& line);

} // namespace assetninja::sdk
