// The functions behind `Network`. Only the module's own sources include this.
#pragma once

#include "cache/network/network.hpp"

namespace assetninja {

std::unique_ptr<Transport> open_http(const RemoteAddress& address);
std::unique_ptr<Sha256> start_sha256();

} // namespace assetninja
