#pragma once

#include <functional>
#include <memory>
#include <string>

namespace assetninja {

/// Serves this user's other processes, on a thread of its own. A client sends one line and reads until the end.
class LocalServer {
public:
    /// Call it once, from any thread, while the server lives.
    using Answer = std::function<void(std::string)>;
    using Handler = std::function<void(const std::string& line, Answer answer)>;

    /// Listens in a private folder below the working folder. The address is relative, because a socket's path cannot
    /// be longer than about 100 bytes. `handler` must not block or throw.
    LocalServer(const std::string& folder_prefix, Handler handler);
    ~LocalServer();

    const std::string& address() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace assetninja
