// The game in fuzz/stage, in a temporary folder. It has one small asset of each kind, and each of them is in use, so an
// input that takes the place of one is checked, run and drawn.
#pragma once

#include <weft/core/registration.hpp>
#include <weft/host/host.hpp>
#include <weft/testing/temporary_folder.hpp>

namespace weft::fuzz {

/// There is one for each process.
class Stage {
public:
    [[nodiscard]] static Stage& get();

    /// The full path of something in its folder.
    [[nodiscard]] std::string path(const std::string& name) const { return folder_.path(name); }
    /// Writes a file, which is as it was before once the result has gone.
    Registration replace(const std::string& name, std::string_view bytes) const;
    /// How to open it. Whatever an input says, it reads no other folder and runs on one thread.
    [[nodiscard]] GameOptions options(Diagnostics& diagnostics, std::vector<std::string> settings = {}) const;

    /// With `bytes` as one file: checks the game, runs and draws it, saves and restores it, and reloads the old file.
    void play(const std::string& name, std::string_view bytes, Diagnostics& diagnostics,
              const std::vector<std::string>& settings = {}) const;

    /// A file of another game, with its references turned to the stage's assets, and without behaviours.
    [[nodiscard]] static std::string adopt(std::string text);

private:
    Stage();

    testing::TemporaryFolder folder_;
};

/// A WAV file of a few frames.
[[nodiscard]] std::string shortSound();

/// The bytes of a value as it lies in memory.
template <class T>
[[nodiscard]] std::string bytesOf(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

} // namespace weft::fuzz
