#pragma once

#include <weft/core/checked_pointer.hpp>
#include <weft/core/diagnostics.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace weft {

class Config;

namespace detail {
struct RecordingData;
}

/// A file that a Recorder wrote, read and checked from end to end.
class Recording {
public:
    /// The version of the format that is written. Earlier ones are read too: 2 added the keyboard's layout.
    static constexpr std::uint32_t kVersion = 2;
    /// The size of the largest file that is read or written, in bytes.
    static constexpr std::size_t kMaxBytes = std::size_t{256} << 20U;

    /// Throws if the file is no recording, is damaged, has another version or passes a limit. One that was cut off
    /// is read as far as it goes.
    explicit Recording(const std::string& path);

    /// The recording's file.
    [[nodiscard]] const std::string& path() const;
    /// How many steps the recording has hashes for.
    [[nodiscard]] std::uint64_t steps() const;
    /// The message of the error that ended the run; empty if none did.
    [[nodiscard]] const std::string& failure() const;
    /// Whether the run was a soak. Its replay needs `withSoak`.
    [[nodiscard]] bool isSoak() const;

    /// Gives `write` the device events of the first `until` steps, or of all, as the text that `--input` takes. Warns
    /// of what else entered the run, which such a script cannot hold. The first line is a command with the recorded
    /// settings, less those that would widen what a game with the settings `game` loads; by default, the game here.
    void writeInputScript(const std::function<void(std::string_view)>& write, Diagnostics& diagnostics,
                          std::optional<std::uint64_t> until = std::nullopt, const Config* game = nullptr) const;

    /// For the module's own code.
    [[nodiscard]] const detail::RecordingData& data() const { return *data_; }

private:
    detail::CheckedShared<const detail::RecordingData, "Recording"> data_;
};

} // namespace weft
