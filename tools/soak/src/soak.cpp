#include "random_player.hpp"
#include "rewritten_assets.hpp"
#include "soak_checks.hpp"

#include <weft/core/interrupt.hpp>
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
constexpr std::uint64_t kLeastStepsForMemory = 2000;
/// Growth by so much a quarter ends the run at once, before it takes the machine's memory.
constexpr std::uint64_t kRunawayBytes = std::uint64_t{100} << 20U;
/// The first round of the worlds is so many times quicker, so that what they load is there early.
constexpr std::uint64_t kFirstRoundHaste = 50;

/// Lets the soak reach what its plugin holds.
struct Rewriter {
    static constexpr std::string_view kTable = "soak's rewriter";

    std::string name;
    std::shared_ptr<detail::RewrittenAssets> assets;
};

/// A refused edit would be only a warning.
void switchWorld(const Edit& edit, World& world) {
    try {
        world.switchTo(edit.get<std::string>("urn"));
    } catch (const Error& error) {
        world.context().diagnostics().report(error.diagnostic());
    }
}

/// Those of `[Soak] Worlds` or, if it has none, all.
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

/// Chooses what is done to a game, and when.
class Driver {
public:
    explicit Driver(Host& host)
        : host_(host), context_(host.context()), input_(host.service<Input>()), player_(context_, input_),
          random_(context_.random("Soak")), assets_(*context_.registry().find<Rewriter>("Soak")->assets),
          worlds_(worldsToVisit(context_, host.service<Assets>())),
          switchEvery_(context_.config().get<std::uint32_t>("Soak.SwitchEvery")),
          rewriteEvery_(context_.config().get<std::uint32_t>("Soak.RewriteEvery")) {}

    /// Lets in what comes before the next step. A script of input has its turn first.
    void prepareStep(SoakReport& report) {
        if (input_.isPlaying()) {
            return;
        }
        report.events += player_.play();
        const bool isFirstRound = report.switches < worlds_.size();
        if (!worlds_.empty() &&
            isDue(isFirstRound ? (switchEvery_ + kFirstRoundHaste - 1) / kFirstRoundHaste : switchEvery_)) {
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
        registry.addService<detail::SoakChecks, World, Graphics>();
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
    auto& checks = host.service<detail::SoakChecks>();
    Driver driver(host);
    SoakReport report;
    checks.checkStep(host);
    while (report.steps < steps && !interrupted()) {
        driver.prepareStep(report);
        host.step();
        checks.checkStep(host);
        if (++report.steps % detail::MemoryTrend::kStepsASample == 0) {
            checks.checkMemory(std::max(kRunawayBytes, checks.slack()));
        }
        if (afterStep) {
            afterStep();
        }
    }
    if (report.steps < kLeastStepsForMemory) {
        report.memory = fmt::format("memory was not judged, which takes {} steps", kLeastStepsForMemory);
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
        auto& checks = host.service<detail::SoakChecks>();
        checks.checkStep(host);
        if (host.context().step() == recording.steps() && recording.failure() == detail::SoakChecks::kGrowth) {
            checks.checkMemory(checks.slack());
        }
    };
    return options;
}

} // namespace weft
