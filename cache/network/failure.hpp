// Why a request to a remote cache has failed. Both the module and its user include this.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace assetninja {

/// Its text is fit to be shown: it has no credential in it, and none of a server's own prose.
class RequestFailure : public std::runtime_error {
public:
    enum class Kind : uint8_t {
        busy,        ///< The server or the network has trouble that is likely to pass.
        stalled,     ///< The answer has taken too long.
        unreachable, ///< No connection could be made.
        refused,     ///< The server does not want this request.
        too_large,   ///< The server does not take a body of this size.
        no_login,    ///< The server wants other credentials.
    };

    RequestFailure(Kind kind, const std::string& reason) : std::runtime_error(reason), kind_(kind) {}

    Kind kind() const { return kind_; }

private:
    Kind kind_;
};

} // namespace assetninja
