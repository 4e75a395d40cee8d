// The functions behind `Network`. Only the module's own sources include this.
#pragma once

#include "cache/network/network.hpp"

#include <vector>

namespace assetninja {

std::unique_ptr<Transport> open_http(const RemoteAddress& address);
std::unique_ptr<Sha256> start_sha256();

/// Returns the headers that let S3 check a request for the file `name`.
std::vector<std::string> sign_for_s3(const RemoteAddress& address, std::string_view method, const std::string& name,
                                     const std::string& body_sha256);

} // namespace assetninja
