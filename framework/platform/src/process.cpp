#include "native.hpp"

#include <weft/platform/process.hpp>

#include <uv.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

namespace weft::platform {
namespace {

// Signals belong to the process.
std::atomic<bool (*)()> isStopFatal = nullptr;

void onStopSignal(int signal) {
    const bool isFatal = isStopFatal.load()();
    // Windows forgets a handler once it has called it.
    static_cast<void>(std::signal(signal, isFatal ? SIG_DFL : onStopSignal));
    if (isFatal) {
        static_cast<void>(std::raise(signal));
    }
}

/// Collects what a child writes to one of its streams.
struct Capture {
    Capture(uv_loop_t& loop, std::string& into) : text(into) {
        uv_pipe_init(&loop, &pipe, 0);
        pipe.data = this;
    }

    uv_stdio_container_t container() {
        return {static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE), {stream()}};
    }

    void start() {
        const auto allocate = [](uv_handle_t* handle, std::size_t /*wanted*/, uv_buf_t* room) {
            auto& own = static_cast<Capture*>(handle->data)->buffer;
            *room = uv_buf_init(own.data(), static_cast<unsigned>(own.size()));
        };
        uv_read_start(stream(), allocate, [](uv_stream_t* from, ssize_t count, const uv_buf_t* filled) {
            if (count < 0) {
                uv_read_stop(from);
            } else {
                static_cast<Capture*>(from->data)->text.append(filled->base, static_cast<std::size_t>(count));
            }
        });
    }

    uv_stream_t* stream() { return reinterpret_cast<uv_stream_t*>(&pipe); }

    std::string& text;
    uv_pipe_t pipe{};
    std::array<char, 4096> buffer{};
};

} // namespace

// Not libuv's signals, which wait for a loop to run and so could not end a program that is stuck.
void catchStopSignals(bool (*isFatal)()) {
    isStopFatal = isFatal;
    static_cast<void>(std::signal(SIGINT, onStopSignal));
    static_cast<void>(std::signal(SIGTERM, onStopSignal));
#ifndef _WIN32
    if (std::signal(SIGHUP, onStopSignal) == SIG_IGN) {
        static_cast<void>(std::signal(SIGHUP, SIG_IGN));
    }
#endif
}

ProgramResult runProgram(std::vector<std::string> arguments) {
    uv_loop_t loop{};
    ProgramResult result{.error = errorFromLibuv(uv_loop_init(&loop))};
    if (result.error) {
        return result;
    }
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
    Capture out(loop, result.out);
    Capture err(loop, result.err);
    std::array streams{uv_stdio_container_t{UV_IGNORE}, out.container(), err.container()};
    const auto onExit = [](uv_process_t* child, std::int64_t status, int signal) {
        static_cast<ProgramResult*>(child->data)->hasSucceeded = status == 0 && signal == 0;
    };
    const uv_process_options_t options{.exit_cb = onExit,
                                       .file = pointers.front(),
                                       .args = pointers.data(),
                                       .stdio_count = static_cast<int>(streams.size()),
                                       .stdio = streams.data()};
    uv_process_t child{.data = &result};
    result.error = errorFromLibuv(uv_spawn(&loop, &child, &options));
    if (!result.error) {
        out.start();
        err.start();
        uv_run(&loop, UV_RUN_DEFAULT);
    }
    uv_walk(&loop, [](uv_handle_t* handle, void* /*unused*/) { uv_close(handle, nullptr); }, nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return result;
}

} // namespace weft::platform
