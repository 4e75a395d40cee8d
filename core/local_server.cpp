#include "core/local_server.hpp"

#include "core/folder.hpp"
#include "core/path.hpp"
#include "core/uv.hpp"

#include <atomic>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

namespace assetninja {

struct LocalServer::State {
    struct Client {
        State* server = nullptr;
        std::list<Client>::iterator place;
        uv_pipe_t pipe{};
        uv_write_t writing{};
        std::string text; ///< The line, and later the answer.
    };

    State(const std::string& folder_prefix, Handler on_line) : folder(folder_prefix), handler(std::move(on_line)) {}

    void accept() {
        Client& client = clients.emplace_front();
        client.server = this;
        client.place = clients.begin();
        uv_pipe_init(loop.get(), &client.pipe, 0);
        client.pipe.data = &client;
        if (uv_accept(as_stream(listener), as_stream(client.pipe)) != 0 ||
            uv_read_start(as_stream(client.pipe), lend_buffer, on_read) != 0) {
            hang_up(as_stream(client.pipe));
        }
    }

    static void on_read(uv_stream_t* stream, ssize_t size, const uv_buf_t* buffer) {
        if (size < 0) {
            hang_up(stream);
            return;
        }
        auto* client = static_cast<Client*>(stream->data);
        if (client->text.append(buffer->base, size).ends_with('\n')) {
            uv_read_stop(stream);
            client->server->handler(std::exchange(client->text, {}), [client](std::string answer) {
                State& server = *client->server;
                const std::scoped_lock lock(server.mutex);
                client->text = std::move(answer);
                server.answered.push_back(client);
                uv_async_send(&server.wake);
            });
        }
    }

    void send_answers() {
        const std::scoped_lock lock(mutex);
        for (Client* client : std::exchange(answered, {})) {
            const uv_buf_t buffer = uv_buf_init(client->text.data(), client->text.size());
            const auto on_written = [](uv_write_t* writing, int /*status*/) { hang_up(writing->handle); };
            if (uv_write(&client->writing, as_stream(client->pipe), &buffer, 1, on_written) != 0) {
                hang_up(as_stream(client->pipe));
            }
        }
        if (is_stopping) {
            uv_stop(loop.get());
        }
    }

    static void hang_up(uv_stream_t* stream) {
        Loop::close(stream, [](uv_handle_t* handle) {
            const auto* client = static_cast<Client*>(handle->data);
            client->server->clients.erase(client->place);
        });
    }

    TemporaryFolder folder;
    Handler handler;
    std::string address;
    std::list<Client> clients;
    std::mutex mutex;
    std::vector<Client*> answered;
    std::atomic<bool> is_stopping = false;
    uv_pipe_t listener{};
    uv_async_t wake{};
    Loop loop;
    std::jthread thread;
};

LocalServer::LocalServer(const std::string& folder_prefix, Handler handler)
    : state_(std::make_unique<State>(folder_prefix, std::move(handler))) {
    State& state = *state_;
#ifdef _WIN32
    state.address = fmt::format(R"(\\.\pipe\assetninja-{}-{})", uv_os_getpid(), name_of(state.folder.path()));
#else
    state.address = join(state.folder.path(), "socket");
#endif
    uv_loop_t* loop = state.loop.get();
    loop->data = &state;
    uv_async_init(loop, &state.wake, [](uv_async_t* wake) { static_cast<State*>(wake->loop->data)->send_answers(); });
    uv_pipe_init(loop, &state.listener, 0);
    check_uv(uv_pipe_bind(&state.listener, state.address.c_str()), "make the socket", state.address);
    const auto on_connection = [](uv_stream_t* listener, int) { static_cast<State*>(listener->loop->data)->accept(); };
    check_uv(uv_listen(as_stream(state.listener), SOMAXCONN, on_connection), "listen on", state.address);
    state.thread = std::jthread([loop] { uv_run(loop, UV_RUN_DEFAULT); });
}

LocalServer::~LocalServer() {
    state_->is_stopping = true;
    uv_async_send(&state_->wake);
}

const std::string& LocalServer::address() const {
    return state_->address;
}

} // namespace assetninja
