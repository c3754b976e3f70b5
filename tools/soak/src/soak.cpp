#include "finite_check.hpp"
#include "memory_trend.hpp"
#include "random_player.hpp"
#include "rewritten_assets.hpp"

#include <weft/core/interrupt.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/host/edit.hpp>
#include <weft/soak/soak.hpp>
#include <weft/world/world_format.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

constexpr const char* kSwitchEdit = "Soak.SwitchWorld";
constexpr const char* kRewriteEdit = "Soak.RewriteAsset";
/// In a shorter run, caches that fill cannot be told from a leak.
constexpr std::uint64_t kMinStepsForMemory = 2000;
/// Growth by this many bytes a quarter ends the run at once, before it takes the machine's memory.
constexpr std::uint64_t kRunawayBytes = std::uint64_t{100} << 20U;
/// The first visit to each world comes this many times sooner than later ones, so that caches fill early in the run.
constexpr std::uint64_t kFirstRoundSpeedup = 50;

/// The steps between two drawn frames. It is prime, so that frames do not keep time with a game's own cycles.
constexpr std::uint64_t kStepsPerFrame = 17;

/// The part of a soak that its replay repeats. Each check throws if it fails.
class SoakChecks final : public Service {
public:
    static constexpr std::string_view kName = "Soak";
    /// The message for a leak. The figures differ from run to run, so they are in its hint.
    static constexpr std::string_view kGrowth = "memory keeps growing";

    SoakChecks(Context& context, World& world, Graphics& graphics)
        : context_(context), graphics_(graphics), finiteCheck_(world) {}

    /// Checks the state at the start or after a step. Now and then it draws a frame, and notes the memory.
    void checkStep(const Host& host) {
        const std::uint64_t steps = context_.step();
        try {
            if (steps % kStepsPerFrame == 0) {
                drawFrame(host);
            }
            if (context_.diagnostics().errorCount() > 0) {
                throw Error("the game reported an error");
            }
            if (const std::optional<std::string> number = finiteCheck_.find(host)) {
                throw Error(*number);
            }
        } catch (...) {
            throw currentError(steps == 0 ? "before step 0, " : fmt::format("after step {}, ", steps - 1));
        }
        if (steps % detail::MemoryTrend::kStepsPerSample == 0) {
            memory_.add(detail::MemoryUse::now());
        }
    }

    /// Checks that memory has not kept growing by over `slack` bytes.
    void checkMemory(std::uint64_t slack) const {
        if (const std::optional<std::string> growth = memory_.growth(slack)) {
            // A game may take this many steps to show each of its pictures and glyphs.
            constexpr std::uint64_t kShortRun = 50'000;
            const bool isInDoubt = context_.step() < kShortRun && slack == this->slack();
            throw Error(std::string(kGrowth),
                        *growth + (isInDoubt ? "; if that is a cache which still fills, a longer soak will pass" : ""));
        }
    }

    /// `[Soak] MemorySlack`, in bytes.
    [[nodiscard]] std::uint64_t slack() const {
        return std::uint64_t{context_.config().get<std::uint32_t>("Soak.MemorySlack")} << 10U;
    }

    [[nodiscard]] const detail::MemoryTrend& memory() const { return memory_; }

private:
    void drawFrame(const Host& host) {
        const std::vector<StatePart> before = host.stateParts();
        static_cast<void>(graphics_.draw(0.5F));
        for (const StatePart& part : host.stateParts()) {
            if (const auto old = std::ranges::find(before, part.name, &StatePart::name);
                old == before.end() || old->hash != part.hash) {
                throw Error("drawing changed the state of " + part.name, "a run with a window would not replay");
            }
        }
    }

    Context& context_;
    Graphics& graphics_;
    detail::FiniteCheck finiteCheck_;
    detail::MemoryTrend memory_;
};

/// The descriptor through which the Driver finds the plugin's RewrittenAssets.
struct Rewriter {
    static constexpr std::string_view kTable = "soak's rewriter";

    std::string name;
    std::shared_ptr<detail::RewrittenAssets> assets;
};

/// Applies the edit that switches worlds. It reports a failure as an error, since an edit that throws is only a
/// warning.
void switchWorld(const Edit& edit, World& world) {
    try {
        world.switchTo(edit.get<std::string>("urn"));
    } catch (const Error& error) {
        world.context().diagnostics().report(error.diagnostic());
    }
}

/// The URNs in `[Soak] Worlds` or, if it has none, those of all the game's worlds.
std::vector<std::string> worldsToVisit(const Context& context, Assets& assets) {
    const std::vector<std::string> tags = worldTags(context.registry(), assets);
    std::set<std::string> urns;
    for (const Setting& chosen : context.config().list("Soak.Worlds")) {
        if (!chosen.text.empty() &&
            assets.web().resolveOne(chosen.text, chosen.where, context.diagnostics(), tags) != nullptr) {
            urns.insert(chosen.text);
        }
    }
    const bool takesAll = urns.empty();
    const auto isWorld = [&](const AssetInfo& asset) {
        const WorldFormat* format = worldFormatOf(asset, context.registry(), assets);
        return format == nullptr || !format->isWorld || format->isWorld(asset, assets);
    };
    for (const AssetInfo& asset : assets.web().assets()) {
        if (takesAll && !asset.isAbsent() && std::ranges::find_first_of(asset.tags, tags) != asset.tags.end() &&
            assets.web().find(asset.urn(), tags) == &asset && isWorld(asset)) {
            urns.insert(asset.urn());
        }
    }
    return {urns.begin(), urns.end()};
}

/// Chooses the random input, world switches and asset rewrites of a soak.
class Driver {
public:
    explicit Driver(Host& host)
        : host_(host), context_(host.context()), input_(host.service<Input>()), player_(context_, input_),
          random_(context_.random("Soak")), assets_(*context_.registry().find<Rewriter>("Soak")->assets),
          worlds_(worldsToVisit(context_, host.service<Assets>())),
          switchEvery_(context_.config().get<std::uint32_t>("Soak.SwitchEvery")),
          rewriteEvery_(context_.config().get<std::uint32_t>("Soak.RewriteEvery")) {}

    /// Queues the events and applies the edits of the next step. It does nothing while an `--input` script plays.
    void prepareStep(SoakReport& report) {
        if (input_.isPlaying()) {
            return;
        }
        report.events += player_.play();
        const bool isFirstRound = report.switches < worlds_.size();
        if (!worlds_.empty() &&
            isDue(isFirstRound ? (switchEvery_ + kFirstRoundSpeedup - 1) / kFirstRoundSpeedup : switchEvery_)) {
            const std::size_t place = isFirstRound ? report.switches : random_.below(worlds_.size());
            ++report.switches;
            host_.applyEdit({kSwitchEdit, {{"urn", worlds_[place]}}});
        }
        if (const auto paths = isDue(rewriteEvery_) ? assets_.paths() : std::vector<std::string>(); !paths.empty()) {
            // An editor's Save All writes several at once.
            for (std::uint64_t count = random_.below(4) == 0 ? 3 : 1; count > 0; --count) {
                ++report.rewrites;
                host_.applyEdit({kRewriteEdit, {{"path", paths[random_.below(paths.size())]}}});
            }
        }
    }

private:
    [[nodiscard]] bool isDue(std::uint64_t every) { return every != 0 && random_.below(every) == 0; }

    Host& host_;
    Context& context_;
    Input& input_;
    detail::RandomPlayer player_;
    Random random_;
    detail::RewrittenAssets& assets_;
    std::vector<std::string> worlds_;
    std::uint64_t switchEvery_;
    std::uint64_t rewriteEvery_;
};

} // namespace

std::string SoakReport::text() const {
    return fmt::format("steps passed: {}, device events: {}, world switches: {}, asset rewrites: {}\n{}", steps, events,
                       switches, rewrites, memory);
}

void addSoakPlugin(Game& game) {
    game.addPlugin("weft.soak", [&game](Registry& registry) {
        const auto rewritten = std::make_shared<detail::RewrittenAssets>(game.registry());
        registry.add(Rewriter{"Soak", rewritten});
        registry.add(rewritten->tap());
        registry.addService<SoakChecks, World, Graphics>();
        addEdit<World>(registry, kSwitchEdit, switchWorld);
        addEdit<Assets>(registry, kRewriteEdit, [rewritten](const Edit& edit, Assets& assets) {
            rewritten->rewrite(edit.get<std::string>("path"), assets);
        });
    });
}

Diagnostics::Sink onceEach(Diagnostics::Sink sink) {
    return [shown = std::make_shared<Diagnostics>(std::move(sink))](const Diagnostic& each) { shown->report(each); };
}

SoakReport soak(Host& host, std::uint64_t steps, const std::function<void()>& afterStep) {
    auto& checks = host.service<SoakChecks>();
    Driver driver(host);
    SoakReport report;
    checks.checkStep(host);
    while (report.steps < steps && !interrupted()) {
        driver.prepareStep(report);
        host.step();
        checks.checkStep(host);
        if (++report.steps % detail::MemoryTrend::kStepsPerSample == 0) {
            checks.checkMemory(std::max(kRunawayBytes, checks.slack()));
        }
        if (afterStep) {
            afterStep();
        }
    }
    if (report.steps < kMinStepsForMemory) {
        report.memory = fmt::format("memory was not judged, which takes {} steps", kMinStepsForMemory);
        return report;
    }
    checks.checkMemory(checks.slack());
    report.memory = "memory is flat: " + checks.memory().text();
    return report;
}

ReplayOptions withSoak(const Recording& recording, ReplayOptions options) {
    if (!recording.isSoak()) {
        return options;
    }
    options.game.sink = onceEach(options.game.sink);
    options.addPlugins = [addOthers = options.addPlugins](Game& game) {
        if (addOthers) {
            addOthers(game);
        }
        addSoakPlugin(game);
    };
    options.check = [recording](Host& host) {
        auto& checks = host.service<SoakChecks>();
        checks.checkStep(host);
        if (host.context().step() == recording.steps() && recording.failure() == SoakChecks::kGrowth) {
            checks.checkMemory(checks.slack());
        }
    };
    return options;
}

} // namespace weft
