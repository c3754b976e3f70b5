#include "watch_painter.hpp"

#include <weft/core/names.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/window/input_watch.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

namespace weft::window {
namespace {

constexpr Box kKeyboardPanel{{16, 386}, {850, 658}};
constexpr Box kMousePanel{{16, 186}, {286, 374}};
constexpr Box kPadPanel{{298, 186}, {850, 374}};
constexpr Box kLogPanel{{16, 16}, {850, 174}};
constexpr Box kEventsPanel{{862, 16}, {1264, 658}};
constexpr std::size_t kLogLines = 5;
constexpr std::size_t kEventsAPage = 13;
/// How long a control stays highlighted after a brief press.
constexpr float kFlashSeconds = 0.12F;

Vec2 contentCorner(const Box& panel) {
    return {panel.min.x + 16, panel.max.y - 38};
}

class InputWatch {
public:
    InputWatch(Host& host, const std::vector<const AssetInfo*>& maps)
        : context_(host.context()), input_(host.service<Input>()) {
        for (const AssetInfo* map : maps) {
            // The faults of a map that does not load have been reported, and the others can still be watched.
            if (host.service<Assets>().load<ActionMap>(*map)) {
                registrations_.push_back(input_.activate(map->urn(), {.consume = Consume::None}));
                maps_.emplace_back(map->name, &input_.rebinding(map->urn()));
            }
        }
        listen<KeyDown>([this](const KeyDown& down) { startLine(down.key, down.pad, down.place); });
        listen<WheelTurned>([this](const WheelTurned& turn) {
            startLine(turn.notches > 0 ? Control("MOUSE_WHEEL_UP") : Control("MOUSE_WHEEL_DOWN"), kKeyboardAndMouse);
        });
        listen<ActionMessage>([this](const ActionMessage& action) { addToLog(action); });
        listen<PadChanged>([this](const PadChanged& change) { plugged_[change.pad] = change.isPlugged; });
        context_.addSystem(Phase::Think, [this] { showFiredPage(); });
        registrations_.push_back(
            host.service<Graphics>().addPainter([this](Canvas& canvas) { paint(WatchPainter(canvas)); }));
    }

private:
    struct Line {
        Control control;
        int device;
        std::uint64_t step;
        /// For a key, its `PLACE_` control.
        std::optional<Control> place;
        std::vector<std::string> events;
    };
    struct Row {
        std::string_view map;
        const ActionEvent* event;
    };

    template <class T, class Handler>
    void listen(Handler handler) {
        registrations_.push_back(context_.bus().subscribe<T>(std::move(handler)));
    }

    [[nodiscard]] bool isRecent(std::uint64_t step) const {
        return static_cast<float>(context_.step() - step) * context_.stepSeconds() < kFlashSeconds;
    }

    void startLine(Control control, int device, std::optional<Control> place = {}) {
        log_.push_front({control, device, context_.step(), place});
        log_.erase(log_.begin() + static_cast<std::ptrdiff_t>(std::min(log_.size(), kLogLines)), log_.end());
    }

    void addToLog(const ActionMessage& action) {
        const auto isOwn = [&](const Line& line) {
            return (line.control == action.control || line.place == action.control) && line.device == action.device;
        };
        auto line = std::ranges::find_if(log_, isOwn);
        // An axis has no raw message to start its line.
        const bool isAnalogue = action.control.isAxis() || action.control.isMotion();
        if (isAnalogue && (line == log_.end() || (action.phase == ActionPhase::Activate && line != log_.begin()))) {
            startLine(action.control, action.device);
            line = log_.begin();
        }
        if (line != log_.end() && std::ranges::count(line->events, action.name) == 0) {
            line->events.emplace_back(action.name);
        }
    }

    [[nodiscard]] std::vector<Row> rows() const {
        std::vector<Row> all;
        for (const auto& [name, bindings] : maps_) {
            for (const ActionEvent& event : bindings->map().events) {
                all.push_back({name, &event});
            }
        }
        return all;
    }

    /// Turns to the page of an event that has just fired, unless one on this page has too.
    void showFiredPage() {
        const std::vector<Row> all = rows();
        std::set<std::size_t> pages;
        for (std::size_t place = 0; place < all.size(); ++place) {
            if (input_.justPressed(all[place].event->name)) {
                firedIn_[all[place].event->name] = context_.step();
                pages.insert(place / kEventsAPage);
            }
        }
        page_ = pages.empty() || pages.contains(page_) ? page_ : *pages.begin();
        page_ = page_ * kEventsAPage < all.size() ? page_ : 0;
    }

    void paint(const WatchPainter& painter) const {
        painter.text("Input watch", {20, 689}, 26, WatchPainter::kText, 300);
        float x = 690;
        for (const auto& [label, color] : {std::pair{"bound", WatchPainter::kBound}, {"held", WatchPainter::kActive}}) {
            painter.roundedBox(Box::around({x, 688}, Vec2(16)), color, 4);
            painter.text(label, {x + 15, 688}, 14, WatchPainter::kFaint, 60);
            x += 90;
        }
        paintDevices(painter);
        paintLog(painter);
        paintEvents(painter);
    }

    void paintDevices(const WatchPainter& painter) const {
        DevicePicture::Controls bound;
        for (const Row& row : rows()) {
            for (const Binding& binding : row.event->bindings) {
                std::ranges::for_each(binding.controls, [&bound](Control control) { bound.set(control.index()); });
            }
        }
        for (std::size_t index = 0; index < bound.size(); ++index) {
            if (const std::optional<Control> key = input_.layout().keyAt(Control::at(index));
                key && bound[key->index()]) {
                bound.set(index);
            }
        }
        DevicePicture::Controls flashing;
        for (const Line& line : log_) {
            const std::size_t index = line.place.value_or(line.control).index();
            flashing[index] = flashing[index] || isRecent(line.step);
        }
        std::vector<std::string> pads;
        for (const auto& [pad, isPlugged] : plugged_) {
            if (isPlugged) {
                pads.push_back(fmt::format("{}", pad));
            }
        }
        const DevicePicture picture(painter, input_, bound, flashing);
        painter.panel(kKeyboardPanel, "Keyboard");
        picture.keyboard(contentCorner(kKeyboardPanel));
        painter.panel(kMousePanel, "Mouse");
        picture.mouse(contentCorner(kMousePanel));
        painter.panel(kPadPanel, "Pads: " + (pads.empty() ? "none is plugged in" : join(pads)));
        picture.pad(contentCorner(kPadPanel));
    }

    void paintLog(const WatchPainter& painter) const {
        painter.panel(kLogPanel, log_.empty() ? "Press a control to see its name and what it fires" : "Last presses");
        Vec2 at = contentCorner(kLogPanel) - Vec2(0, 10);
        for (const Line& line : log_) {
            const ColorA color = &line == &log_.front() ? WatchPainter::kText : WatchPainter::kFaint;
            const std::string pad = line.control.isOnPad() ? fmt::format("  pad {}", line.device) : "";
            const std::string place =
                line.place && line.place != line.control ? fmt::format("  {}", line.place->name()) : "";
            painter.text(std::string(line.control.name()) + place + pad, at, 15, color, 250);
            painter.text(line.events.empty() ? "no event" : "→  " + join(line.events), at + Vec2(264, 0), 15,
                         line.events.empty() ? WatchPainter::kFaint : WatchPainter::kActive, 536);
            at.y -= 22;
        }
    }

    void paintEvents(const WatchPainter& painter) const {
        const std::vector<Row> all = rows();
        const std::size_t first = page_ * kEventsAPage;
        const std::size_t end = std::min(all.size(), first + kEventsAPage);
        const std::string heading =
            all.size() > kEventsAPage ? fmt::format("Events {} to {} of {}", first + 1, end, all.size()) : "Events";
        painter.panel(kEventsPanel, all.empty() ? "No events: weft input bind makes one" : heading);
        Vec2 corner = contentCorner(kEventsPanel) - Vec2(4, 0);
        for (std::size_t place = first; place < end; ++place) {
            paintEvent(painter, all[place], {corner - Vec2(0, 42), corner + Vec2(kEventsPanel.size().x - 24, 0)});
            corner.y -= 46;
        }
    }

    void paintEvent(const WatchPainter& painter, const Row& row, const Box& box) const {
        const ActionEvent& event = *row.event;
        const auto fired = firedIn_.find(event.name);
        const bool isActive = input_.pressed(event.name) || (fired != firedIn_.end() && isRecent(fired->second));
        const Vec2 value = input_.value(event.name);
        const std::string shown =
            event.returnsVector ? fmt::format("{:.2f}, {:.2f}", value.x, value.y) : fmt::format("{:.2f}", value.x);
        const auto labelOf = [this](const Binding& binding) { return input_.layout().label(binding); };
        const std::vector<std::string> labels = weft::detail::collectNames(event.bindings, labelOf);
        const ColorA detail = isActive ? WatchPainter::kTextOnActive : WatchPainter::kFaint;
        const Vec2 left(box.min.x + 10, box.max.y - 13);
        const Vec2 right(box.max.x - 10, left.y);
        painter.roundedBox(box, isActive ? WatchPainter::kActive : WatchPainter::kIdle, 7);
        painter.text(event.name, left, 15, isActive ? WatchPainter::kTextOnActive : WatchPainter::kText, 270);
        painter.text(isActive ? shown : "", right, 15, detail, 84, Align::Right);
        painter.text(labels.empty() ? "not bound" : join(labels), left - Vec2(0, 18), 12, detail, 226);
        painter.text(row.map, right - Vec2(0, 18), 12, detail, 124, Align::Right);
    }

    Context& context_;
    Input& input_;
    std::vector<std::pair<std::string, const Rebinding*>> maps_;
    /// The last presses, the newest first.
    std::deque<Line> log_;
    std::map<std::string, std::uint64_t> firedIn_;
    std::map<int, bool> plugged_;
    std::size_t page_ = 0;
    std::vector<Registration> registrations_;
};

std::vector<const AssetInfo*> mapsToWatch(const Assets& assets, const std::vector<std::string>& names,
                                          Diagnostics& diagnostics) {
    const std::vector<std::string> tags = assets.tagsOfKind(ActionMap::kAssetKind);
    std::vector<const AssetInfo*> maps;
    if (names.empty()) {
        Diagnostics noMatch;
        maps = assets.web().resolveEach(Urn{{tags.front()}}.text(), {}, noMatch);
    }
    for (const std::string& name : names) {
        maps.push_back(assets.web().resolveOne(Urn::parse(name).value_or(Urn{{name}}).text(), {}, diagnostics, tags));
        if (maps.back() == nullptr) {
            throw Error(fmt::format("{} cannot be watched", name));
        }
    }
    return maps;
}

} // namespace
} // namespace weft::window

namespace weft {

void detail::watchInput(Game& game, const std::vector<std::string>& maps, const HostOptions& options) {
    using Override = std::pair<std::string_view, std::string_view>;
    for (const auto& [name, text] : {Override{"Game.InitialWorld", ""},
                                     {"Game.ViewSize", "1280, 720"},
                                     {"Input.Maps", ""},
                                     {"Input.PlayerMaps", ""},
                                     {"Input.Players", "0"},
                                     {"Graphics.Background", "0.07, 0.08, 0.1"},
                                     {"Graphics.PixelArt", "false"},
                                     {"Window.Title", "weft input watch"},
                                     {"Window.Size", "1280, 720"},
                                     {"Window.Fullscreen", "false"}}) {
        game.config().set(name, text);
    }
    Host host(game, options);
    host.start();
    window::InputWatch watch(host, window::mapsToWatch(host.service<Assets>(), maps, game.diagnostics()));
    host.run();
}

} // namespace weft
