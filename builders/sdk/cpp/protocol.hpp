#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::sdk {

/// Sends the build a line while a request is under way, and returns its answer.
using Ask = std::function<std::string(std::string)>;

/// Returns the reply to one line of the protocol. Whatever the builder throws is in the reply, as an error.
std::string answer(const Builder& builder, const std::string& line, const Ask& ask = {});

} // namespace assetninja::sdk
