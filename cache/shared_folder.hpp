#pragma once

#include "cache/network/network.hpp"

namespace assetninja {

/// Opens a remote cache in a folder, which has the same files as a WebDAV server's root. Throws if there is no such
/// folder, which may be a share that is not mounted.
std::unique_ptr<Transport> open_shared_folder(const std::string& folder);

/// Gives `receive` all of a stream's bytes, and rewinds it.
void read_stream(std::istream& stream, const Transport::Receive& receive);

} // namespace assetninja
