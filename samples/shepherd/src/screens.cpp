// Leads from the title through the levels, with the menus between.
#include "controls.hpp"
#include "menu.hpp"
#include "progress.hpp"

#include <weft/particles/particles.hpp>

namespace shepherd {
namespace {

constexpr const char* kTitleMap = "urn:tiled-map:title";
constexpr const char* kTitleMusic = "urn:audio:air";
constexpr const char* kWonSound = "urn:audio:won";
constexpr const char* kLostSound = "urn:audio:lost";

class Screens final : public weft::Service {
public:
    Screens(weft::Context& context, weft::World& world, weft::Input& input, weft::Audio& audio, weft::Sprites& sprites,
            weft::Graphics& graphics, weft::Particles& particles, Controls& controls)
        : context_(context), world_(world), input_(input), audio_(audio), particles_(particles), controls_(controls),
          viewSize_(graphics.viewSize()), progress_(context),
          painter_(graphics.addPainter([this, &sprites](weft::Canvas& canvas) { paint({canvas, sprites, 30}); })),
          subscriptions_{
              context.bus().subscribe<weft::FocusChanged>([this](const auto& focus) { pauseIf(!focus.hasFocus); }),
              context.bus().subscribe<weft::PadChanged>([this](const auto& pad) { pauseIf(!pad.isPlugged); })} {
        context.addSystem(weft::Phase::React, [this] { update(); });
        show(level() ? Screen::Playing : Screen::Title);
    }

    void visitState(weft::StateVisitor& visitor) const override {
        constexpr std::array kNames{"title", "playing", "paused", "options", "ending", "result"};
        visitor.field("screen", kNames.at(static_cast<std::size_t>(screen_)));
        visitor.field("age", age_);
        visitor.field("selected", menu_ ? menu_->selected : 0);
        visitor.list("stars", [&] {
            for (std::size_t each = 0; each < kStages.size(); ++each) {
                visitor.field({}, progress_.bestOf(each).stars);
            }
        });
    }

private:
    enum class Screen { Title, Playing, Paused, Options, Ending, Result };

    [[nodiscard]] Actor level() const { return Actor::named(world_, "Level"); }

    [[nodiscard]] std::string map() const { return Actor::named(world_, "TileMap").get<weft::AssetId>("Map").urn; }

    /// The number of the level. A map that is not in the list, such as a new one from `--world`, has none.
    [[nodiscard]] std::optional<std::size_t> stage() const {
        const auto* found = std::ranges::find(kStages, map(), &Stage::urn);
        return found != kStages.end() ? std::optional<std::size_t>(found - kStages.begin()) : std::nullopt;
    }

    [[nodiscard]] int stars() const {
        return 1 + static_cast<int>(level().get<std::uint32_t>("Taken") == 0) +
               static_cast<int>(level().get("Clock") <= level().get("Par"));
    }

    void show(Screen screen) {
        screen_ = screen;
        age_ = 0;
        context_.setPaused(screen == Screen::Paused || (screen == Screen::Options && level()));
        if (screen == Screen::Playing || screen == Screen::Ending) {
            menu_.reset();
            return;
        }
        if (!menu_) {
            menu_.emplace(input_, audio_, viewSize_);
        }
        menu_->selected = 0;
        if (screen == Screen::Title) {
            audio_.playMusic(kTitleMusic, {.volume = 0.7F});
            while (menu_->selected + 1 < kStages.size() && progress_.isOpen(menu_->selected + 1)) {
                ++menu_->selected;
            }
        }
    }

    void pauseIf(bool isWanted) {
        if (isWanted && screen_ == Screen::Playing) {
            show(Screen::Paused);
        }
    }

    void travel(const std::string& urn) {
        world_.switchTo(urn);
        curtain_ = 1;
        show(urn == kTitleMap ? Screen::Title : Screen::Playing);
    }

    void update() {
        age_ += context_.stepSeconds();
        curtain_ = std::max(0.F, curtain_ - 2.5F * context_.stepSeconds());
        if (!level() && screen_ != Screen::Title && screen_ != Screen::Options) {
            show(Screen::Title);
        } else if (menu_) {
            if (const std::function<void()> wish = menu_->update(page())) {
                wish();
            }
        } else if (screen_ == Screen::Ending) {
            // The wait keeps a last bark from choosing in the menu.
            if (age_ > 1.6F) {
                show(Screen::Result);
            }
        } else if (!level().get<std::string>("Outcome").empty()) {
            finish();
        } else {
            pauseIf(input_.justPressed("PAUSE"));
        }
    }

    void finish() {
        const bool isWon = level().get<std::string>("Outcome") == "won";
        audio_.stopMusic(0.4F);
        audio_.play(isWon ? kWonSound : kLostSound, {.volume = 0.7F, .priority = 2});
        if (isWon) {
            particles_.burst("Confetti", {});
        }
        if (isWon && stage()) {
            progress_.record(*stage(), {stars(), level().get("Clock")});
        }
        show(Screen::Ending);
    }

    void paint(const Widgets& widgets) {
        if (menu_ && (level() || screen_ == Screen::Title || screen_ == Screen::Options)) {
            menu_->paint(widgets, page());
        }
        if (curtain_ > 0) {
            widgets.canvas.box(weft::Box::around({0, 0}, viewSize_), widgets.pen(faded(kInk, curtain_)));
        }
    }

    Item going(const std::string& label, Screen screen) {
        return {label, [this, screen] { show(screen); }};
    }
    Item travelling(const std::string& label, const std::string& urn) {
        return {label, [this, urn] { travel(urn); }};
    }
    Item restarting(const std::string& label) { return travelling(label, map()); }

    Page page() {
        if (screen_ == Screen::Paused) {
            return {"Paused",
                    {going("Resume", Screen::Playing), restarting("Start again"), going("Options", Screen::Options),
                     travelling("Title screen", kTitleMap)},
                    [this] { show(Screen::Playing); }};
        }
        if (screen_ == Screen::Result) {
            return level().get<std::string>("Outcome") == "won" ? victory() : defeat();
        }
        return screen_ == Screen::Options ? options() : title();
    }

    Page title() {
        Page page;
        for (std::size_t each = 0; each < kStages.size(); ++each) {
            const Progress::Best& best = progress_.bestOf(each);
            Item& item = page.items.emplace_back(travelling(kStages.at(each).title, kStages.at(each).urn()));
            item.stars = best.stars;
            item.value = best.stars > 0 ? clockText(best.seconds) : "";
            if (!progress_.isOpen(each)) {
                item = {.label = item.label, .value = "Locked"};
            }
        }
        page.items.push_back(going("Options", Screen::Options));
        page.items.push_back({"Quit", [this] { context_.quit(); }});
        return page;
    }

    Page victory() {
        const std::size_t next = stage().value_or(kStages.size()) + 1;
        const auto taken = level().get<std::uint32_t>("Taken");
        Page page{next == kStages.size() ? "All safely home!" : "Good dog!",
                  {restarting("Play again"), travelling("Title screen", kTitleMap)}};
        if (next < kStages.size()) {
            page.items.insert(page.items.begin(), travelling("Next field", kStages.at(next).urn()));
        } else {
            std::ranges::reverse(page.items);
        }
        page.stars = std::min(static_cast<float>(stars()), age_ * 3);
        const std::string time = "Penned in " + clockText(level().get("Clock"));
        const std::string par = clockText(level().get("Par"));
        page.notes = {level().get("Clock") <= level().get("Par") ? time + ", within " + par + " for a star."
                                                                 : time + ". Beat " + par + " for a star.",
                      taken == 0 ? "The wolves went hungry."
                                 : "Wolves took " + std::to_string(taken) + ". Lose none for a star."};
        return page;
    }

    Page defeat() {
        const bool isLate = level().get<std::string>("Outcome") == "late";
        return {.title = isLate ? "Out of time" : "The wolves have won",
                .items = {restarting("Try again"), travelling("Title screen", kTitleMap)},
                .notes = {isLate ? "Sweep from side to side behind the flock, and bark."
                                 : "Bark at a wolf, and it drops its sheep and runs."}};
    }

    /// Left and right step it, and choosing it goes round.
    Item volume(const std::string& label, const std::vector<std::string>& settings) {
        const int tenths = static_cast<int>(std::lround(context_.config().get<float>(settings.front()) * 10));
        const auto set = [this, settings](int wanted) {
            for (const std::string& setting : settings) {
                context_.saveSetting(setting, weft::formatValue(static_cast<float>(std::clamp(wanted, 0, 10)) / 10));
            }
        };
        return {.label = label,
                .choose = [=] { set((tenths + 1) % 11); },
                .value = "<  " + std::to_string(tenths * 10) + "%  >",
                .adjust = [=](int turn) { set(tenths + turn); }};
    }

    Page options() {
        const bool isFull = context_.config().get<bool>("Window.Fullscreen");
        Page page{
            "Options",
            {volume("Music", {"Volume.Music"}),
             volume("Sounds", {"Volume.Effects", "Volume.Ambience", "Volume.Interface"}),
             {"Full screen", [this, isFull] { context_.saveSetting("Window.Fullscreen", isFull ? "False" : "True"); },
              isFull ? "On" : "Off"}},
            [this] { show(level() ? Screen::Paused : Screen::Title); }};
        for (std::size_t each = 0; each < Controls::kCommands.size(); ++each) {
            page.items.push_back({Controls::kCommands.at(each).caption, [this, each] { controls_.rebind(each); },
                                  controls_.labelOf(each)});
        }
        page.items.push_back({"Reset the controls", [this] { controls_.reset(); }});
        page.items.push_back({"Back", page.back});
        return page;
    }

    weft::Context& context_;
    weft::World& world_;
    weft::Input& input_;
    weft::Audio& audio_;
    weft::Particles& particles_;
    Controls& controls_;
    Vec2 viewSize_;
    Progress progress_;
    Screen screen_ = Screen::Title;
    /// The seconds since the screen came up.
    float age_ = 0;
    /// How much of a change of maps is still hidden.
    float curtain_ = 0;
    std::optional<Menu> menu_;
    weft::Registration painter_;
    std::array<weft::Subscription, 2> subscriptions_;
};

} // namespace

void addScreens(weft::Registry& registry) {
    registry.addService<Controls, weft::Input>();
    registry.addService<Screens, weft::World, weft::Input, weft::Audio, weft::Sprites, weft::Graphics, weft::Particles,
                        Controls>("Screens");
    for (const char* used : {kTitleMap, kTitleMusic, kWonSound, kLostSound, Menu::kKeys, Menu::kLogo, Menu::kClickSound,
                             Menu::kChosenSound, "Confetti"}) {
        weft::addReference(registry, used);
    }
    for (const Stage& stage : kStages) {
        weft::addReference(registry, stage.urn());
    }
}

} // namespace shepherd
