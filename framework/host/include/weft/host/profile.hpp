#pragma once

#include <weft/host/loop_control.hpp>

#include <map>
#include <string>
#include <vector>

namespace weft {

/// Writes the time of each step, system and delivery as Chrome's trace JSON, which Perfetto opens.
class Profile {
public:
    /// The `version` in the file's `otherData`.
    static constexpr int kVersion = 1;

    /// Gives `write` the text, piece by piece, and never during a step.
    Profile(LoopControl& loop, std::function<void(std::string_view)> write);
    Profile(const Profile&) = delete;
    Profile& operator=(const Profile&) = delete;

    /// Stops timing, and writes the rest. Later calls do nothing.
    void finish();

private:
    void record(TimedWork work);
    [[nodiscard]] std::string_view escaped(std::string_view name);
    void flush();

    std::function<void(std::string_view)> write_;
    TimedWork::Clock::time_point start_ = TimedWork::Clock::now();
    /// Each name, with its JSON-escaped form.
    std::map<std::string, std::string, std::less<>> names_;
    /// The work that is yet to be written. Its names are escaped, and point into `names_`.
    std::vector<TimedWork> unwritten_;
    Registration timer_;
};

} // namespace weft
