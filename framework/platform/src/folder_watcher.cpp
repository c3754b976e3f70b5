#include "native.hpp"

#include <weft/platform/folder_watcher.hpp>
#include <weft/platform/paths.hpp>

#include <uv.h>

#include <utility>

namespace weft::platform {

struct FolderWatcher::Loop {
    struct Folder {
        uv_fs_event_t handle{};
        std::string name;
        Handler handler;
    };

    static void onEvent(uv_fs_event_t* handle, const char* name, int /*events*/, int status) {
        auto& loop = *static_cast<Loop*>(handle->loop->data);
        const auto& folder = *static_cast<Folder*>(handle->data);
        ++loop.events;
        const std::string entry = status < 0 || name == nullptr ? "" : name;
        folder.handler(entry);
        // On Linux, libuv gives the folder's own name for a change to the folder. An entry may have that name too.
        if (entry == folder.name) {
            folder.handler("");
        }
    }

    uv_loop_t loop{};
    int failure = uv_loop_init(&loop);
    /// Since the last poll began.
    std::size_t events = 0;
};

FolderWatcher::FolderWatcher() : loop_(std::make_unique<Loop>()) {
    loop_->loop.data = loop_.get();
}

FolderWatcher::~FolderWatcher() {
    if (loop_->failure == 0) {
        // This frees the watches that have been closed.
        uv_run(&loop_->loop, UV_RUN_NOWAIT);
        uv_loop_close(&loop_->loop);
    }
}

FolderWatcher::Watch FolderWatcher::add(const std::string& folder, Handler handler, std::error_code& error) {
    if (loop_->failure != 0) {
        error = errorFromLibuv(loop_->failure);
        return nullptr;
    }
    const std::string real = resolveLinks(folder);
    const std::shared_ptr<Loop::Folder> watch(
        new Loop::Folder{.name = fileNameOf(real), .handler = std::move(handler)}, [](Loop::Folder* ended) {
            uv_close(reinterpret_cast<uv_handle_t*>(&ended->handle),
                     [](uv_handle_t* closed) { delete static_cast<Loop::Folder*>(closed->data); });
        });
    uv_fs_event_init(&loop_->loop, &watch->handle);
    watch->handle.data = watch.get();
    error = errorFromLibuv(uv_fs_event_start(&watch->handle, Loop::onEvent, real.c_str(), 0));
    return error ? nullptr : watch;
}

bool FolderWatcher::poll() {
    // libuv hides an overflow of the system's queue, which holds 16,384 events by default. So any flood counts as one.
    static constexpr std::size_t kFlood = 4096;
    loop_->events = 0;
    if (loop_->failure == 0) {
        uv_run(&loop_->loop, UV_RUN_NOWAIT);
    }
    return loop_->events < kFlood;
}

} // namespace weft::platform
