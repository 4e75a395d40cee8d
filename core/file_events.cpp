#include "core/file_events.hpp"

#include "core/file.hpp"
#include "core/interrupt.hpp"
#include "core/path.hpp"
#include "core/uv.hpp"

#include <map>
#include <utility>

namespace assetninja {
namespace {

/// A larger batch is treated as incomplete. libuv does not report that Linux's event queue has overflowed, but an
/// overflow always comes with a large batch: by default the queue holds 16,384 events.
constexpr size_t most_trusted_events = 500;

} // namespace

struct FileEvents::State {
    struct Watch {
        uv_fs_event_t handle{};
        std::string folder;
    };

    static void on_event(uv_fs_event_t* handle, const char* name, int /*events*/, int status) {
        Batch& batch = static_cast<State*>(handle->loop->data)->batch;
        if (status < 0 || name == nullptr || batch.paths.size() >= most_trusted_events) {
            batch.may_lack_some = true;
        } else {
            batch.paths.push_back(join(static_cast<Watch*>(handle->data)->folder, name));
        }
    }

    static void close(Watch* watch) {
        Loop::close(&watch->handle, [](uv_handle_t* handle) { delete static_cast<Watch*>(handle->data); });
    }

    Batch batch;
    std::map<std::string, Watch*> watches; ///< libuv needs each until it has closed it.
    uv_timer_t timer{};
    uv_async_t wake{};
    Loop loop;
    std::optional<InterruptHandler> interrupt_handler;
};

FileEvents::FileEvents() : state_(std::make_unique<State>()) {
    uv_loop_t* loop = state_->loop.get();
    loop->data = state_.get();
    uv_timer_init(loop, &state_->timer);
    uv_async_init(loop, &state_->wake, nullptr);
    state_->interrupt_handler.emplace([wake = &state_->wake] { uv_async_send(wake); });
}

FileEvents::~FileEvents() {
    forget_all();
}

bool FileEvents::watch(const std::string& folder) {
    if (state_->watches.contains(folder)) {
        return true;
    }
    auto* watch = new State::Watch{.folder = folder};
    uv_fs_event_init(state_->loop.get(), &watch->handle);
    watch->handle.data = watch;
    const int result = uv_fs_event_start(&watch->handle, State::on_event, folder.c_str(), 0);
    if (result == 0) {
        state_->watches[folder] = watch;
        return true;
    }
    State::close(watch);
    if (result == UV_ENOSPC || result == UV_EMFILE) {
        throw Error(fmt::format("cannot watch '{}': the system's limit on watched folders is reached", folder) +
                    note("on Linux, raise fs.inotify.max_user_watches and max_user_instances with sysctl"));
    }
    return false;
}

void FileEvents::forget_all() {
    for (const auto& [folder, watch] : std::exchange(state_->watches, {})) {
        State::close(watch);
    }
}

FileEvents::Batch FileEvents::wait(std::optional<std::chrono::milliseconds> timeout) {
    State& state = *state_;
    uv_loop_t* loop = state.loop.get();
    if (timeout) {
        uv_update_time(loop);
        uv_timer_start(&state.timer, [](uv_timer_t* timer) { uv_stop(timer->loop); }, timeout->count(), 0);
    }
    while (!is_interrupted() && state.batch.paths.empty() && !state.batch.may_lack_some &&
           (!timeout || uv_is_active(reinterpret_cast<uv_handle_t*>(&state.timer)) != 0)) {
        uv_run(loop, UV_RUN_ONCE);
    }
    uv_timer_stop(&state.timer);
    throw_if_interrupted();
    return std::exchange(state.batch, {});
}

bool is_being_written(const std::string& file) {
    try {
        return stat_file(file).is_file() && File(file, File::Mode::read).has_writer();
    } catch (const Error&) {
        return false;
    }
}

} // namespace assetninja
