#include "cache/network/module.hpp"

extern "C" const assetninja::Network* assetninja_network() {
    static constexpr assetninja::Network network{assetninja::open_http, assetninja::start_sha256};
    return &network;
}
