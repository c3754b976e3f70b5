// One step of input: ten device events against a map of 500 bindings, as 250 events with a key or mouse button and a
// pad button each. The baseline has no index: after each device event it looks at every binding. It knows nothing of
// chords, timers, players or consuming, and both must post the same messages.
#include "comparison.hpp"

#include <weft/core/random.hpp>
#include <weft/input/action_mapper.hpp>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

using namespace weft;

constexpr std::size_t kEvents = 250;
constexpr std::size_t kEventsPerStep = 10;
constexpr std::size_t kSteps = 1024;

std::size_t allocations = 0;

std::vector<Control> buttons(bool onPad) {
    std::vector<Control> found;
    for (std::size_t index = 0; index < kControlNames.size(); ++index) {
        if (const Control control = Control::at(index);
            control.isButton() && !control.isPlace() && control.isOnPad() == onPad) {
            found.push_back(control);
        }
    }
    return found;
}

ActionMap largeMap() {
    const std::vector<Control> keys = buttons(false);
    const std::vector<Control> padButtons = buttons(true);
    ActionMap map;
    for (std::size_t index = 0; index < kEvents; ++index) {
        const std::string name = fmt::format("A_RATHER_LONG_EVENT_NAME_{}", index);
        const Binding key{.controls = {keys[index % keys.size()]}, .flags = 3};
        const Binding button{
            .controls = {padButtons[index % padButtons.size()]}, .flags = 3, .pad = static_cast<int>(index % 4) + 1};
        map.events.push_back({name, Channel::named(name), false, {key, button}});
    }
    return map;
}

/// Each step releases the five controls of the step before and presses five, so every device event changes something.
std::vector<std::vector<DeviceEvent>> busySteps() {
    std::vector<DeviceEvent> presses;
    std::ranges::transform(buttons(false), std::back_inserter(presses),
                           [](Control key) { return DeviceEvent::down(key); });
    for (int pad = 1; pad <= 4; ++pad) {
        for (const Control button : buttons(true)) {
            presses.push_back(DeviceEvent::down(button, pad));
        }
    }
    Random random(1, "steps");
    std::vector<std::vector<DeviceEvent>> steps(kSteps);
    for (std::size_t step = 0; step < kSteps; ++step) {
        for (std::size_t place = 0; place < kEventsPerStep / 2; ++place) {
            std::swap(presses[place], presses[place + random.below(presses.size() - place)]);
            steps[step].push_back(presses[place]);
            std::vector<DeviceEvent>& next = steps[(step + 1) % kSteps];
            next.insert(next.begin(), DeviceEvent::up(presses[place].control, presses[place].pad));
        }
    }
    return steps;
}

class ScanningMapper {
public:
    void activate(ActionMap map) {
        map_ = std::move(map);
        isActive_.assign(map_.events.size(), 0);
    }

    std::span<const InputMessage> step(std::span<const DeviceEvent> events) {
        messages_.clear();
        for (const DeviceEvent& event : events) {
            const int device = event.control.isOnPad() ? event.pad : 0;
            if (std::exchange(isDown(event.control, device), event.value != 0) != (event.value != 0)) {
                if (event.value != 0) {
                    messages_.emplace_back(KeyDown{event.control, device});
                } else {
                    messages_.emplace_back(KeyUp{event.control, device});
                }
                scan();
            }
        }
        return messages_;
    }

private:
    bool& isDown(Control control, int device) { return isDown_[static_cast<std::size_t>(device)][control.index()]; }

    void scan() {
        for (std::size_t index = 0; index < map_.events.size(); ++index) {
            const ActionEvent& event = map_.events[index];
            const bool isActive = std::ranges::any_of(
                event.bindings, [this](const Binding& binding) { return isDown(binding.controls[0], binding.pad); });
            if ((std::exchange(isActive_[index], isActive ? 1 : 0) != 0) != isActive) {
                messages_.emplace_back(ActionMessage{event.name, event.category,
                                                     isActive ? ActionPhase::Activate : ActionPhase::Deactivate,
                                                     Vec2(isActive ? 1 : 0, 0)});
            }
        }
    }

    ActionMap map_;
    std::array<std::array<bool, kControlNames.size()>, kMaxPads + 1> isDown_{};
    std::vector<char> isActive_;
    std::vector<InputMessage> messages_;
};

/// Runs every step once, which also grows the buffers, and hashes the messages.
template <class Mapper>
std::uint64_t digestOf(Mapper& mapper, const std::vector<std::vector<DeviceEvent>>& steps) {
    StateHasher hasher;
    for (const std::vector<DeviceEvent>& events : steps) {
        for (const InputMessage& message : mapper.step(events)) {
            hasher.field("type", message.index());
            if (const auto* action = std::get_if<ActionMessage>(&message)) {
                hasher.field(action->name, action->phase == ActionPhase::Activate);
            }
        }
    }
    return hasher.digest();
}

template <class Mapper>
void step(benchmark::State& state) {
    const std::vector<std::vector<DeviceEvent>> steps = busySteps();
    Mapper mapper;
    ScanningMapper reference;
    mapper.activate(largeMap());
    reference.activate(largeMap());
    if (digestOf(mapper, steps) != digestOf(reference, steps) ||
        digestOf(mapper, steps) != digestOf(reference, steps)) {
        state.SkipWithError("the messages differ from the baseline's");
    }
    std::size_t next = 0;
    std::size_t messages = 0;
    std::size_t allocated = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const std::size_t before = allocations;
        messages += mapper.step(steps[next++ % kSteps]).size();
        allocated += allocations - before;
    }
    state.counters["messages/step"] = static_cast<double>(messages) / static_cast<double>(next);
    state.counters["allocations"] = static_cast<double>(allocated);
    if (allocated > 0) {
        state.SkipWithError("a step allocated");
    }
}

} // namespace

// They are not inlined, since the compiler would then take `free` for a mismatch with `new`.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) {
        return memory;
    }
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

int main(int argc, char** argv) {
    benchmark::RegisterBenchmark("weft", step<ActionMapper>);
    benchmark::RegisterBenchmark("scan", step<ScanningMapper>);
    return weft::bench::compare(argc, argv, {{"scan", "weft", "weft under 5000 ns, with no allocation"}});
}
