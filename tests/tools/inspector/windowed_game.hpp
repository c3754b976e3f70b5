#pragma once

#include <weft/host/host.hpp>
#include <weft/replay/recorder.hpp>
#include <weft/standard/standard.hpp>

#include <gtest/gtest.h>

#include <condition_variable>
#include <thread>

namespace weft::testing {

/// A game in a real window. It runs on a thread of its own, but only during `frames`, so a test may read it at any
/// other time, and may count on frames where a held loop runs no step.
class WindowedGame {
public:
    /// It is recorded if `recording` names a file.
    WindowedGame(const GameOptions& options, const std::function<void(Registry&)>& entry, const std::string& recording)
        : game(options), host(game, {.isHeadless = false}) {
        addStandardPlugins(game);
        game.addPlugin("test", entry);
        loadWindowPlugins(game);
        if (!recording.empty()) {
            recorder_.emplace(game, recording, RecordOptions{options.settings});
        }
        host.context().addSystem(
            {.name = "Test", .phase = Phase::Draw, .after = {"Window"}, .run = [this] { endFrame(); }});
        thread_ = std::thread([this] { run(); });
        frames(1);
    }
    WindowedGame(const WindowedGame&) = delete;
    WindowedGame& operator=(const WindowedGame&) = delete;
    ~WindowedGame() {
        host.context().quit();
        frames(1);
        thread_.join();
    }

    void frames(int count) {
        std::unique_lock lock(mutex_);
        framesLeft_ += count;
        changed_.notify_all();
        changed_.wait(lock, [this] { return framesLeft_ == 0 || hasEnded_; });
    }

    Game game;
    Host host;

private:
    void waitForTurn(int spent) {
        std::unique_lock lock(mutex_);
        framesLeft_ -= spent;
        changed_.notify_all();
        changed_.wait(lock, [this] { return framesLeft_ > 0; });
    }
    void endFrame() { waitForTurn(1); }

    /// OpenGL's context belongs to the thread that starts the window.
    void run() {
        waitForTurn(0);
        try {
            host.start();
            if (recorder_) {
                recorder_->attach(host);
            }
            host.run();
            if (recorder_) {
                recorder_->finish();
            }
        } catch (const Error& error) {
            ADD_FAILURE() << error.diagnostic().text();
        }
        host.stop();
        const std::scoped_lock lock(mutex_);
        hasEnded_ = true;
        changed_.notify_all();
    }

    std::optional<Recorder> recorder_;
    std::mutex mutex_;
    std::condition_variable changed_;
    int framesLeft_ = 0;
    bool hasEnded_ = false;
    std::thread thread_;
};

} // namespace weft::testing
