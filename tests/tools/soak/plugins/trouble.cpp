// A game with one fault, which `[Trouble] Kind` chooses. Most wait for the event FIRE.
#include <weft/graphics/graphics.hpp>
#include <weft/host/plugin.hpp>
#include <weft/input/input.hpp>

#include <sys/mman.h>

#include <cstring>
#include <limits>
#include <thread>

namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

/// An asset whose loader takes no byte that it does not expect.
struct Token {
    static constexpr std::string_view kAssetKind = "token";

    static std::optional<Token> load(const weft::Source& source, weft::Diagnostics& /*diagnostics*/) {
        return source.bytes == "token" ? std::optional(Token()) : std::nullopt;
    }
    void describe(weft::StateVisitor& /*visitor*/) const {}
};

class Trouble final : public weft::Service {
public:
    Trouble(weft::Context& context, weft::World& world, weft::Input& input, weft::Graphics& graphics,
            weft::Assets& assets)
        : context_(context), world_(world), kind_(context.config().get("Trouble.Kind")),
          token_(assets.load<Token>("urn:Pass")), painter_(graphics.addPainter([this](weft::Canvas&) {
              failIf(kind_ == "paint" && shots_ > 0);
              aim_.x += kind_ == "meddle" && shots_ > 0 ? 1.F : 0.F;
          })),
          onReload_(context.bus().subscribe<weft::AssetReloaded>([this](const auto&) { ++reloads_; })) {
        context.addSystem(weft::Phase::Think, [this, &input] {
            world_.destroy(std::exchange(spark_, {}));
            keepMemory();
            if (input.justPressed("FIRE")) {
                ++shots_;
                fire();
            }
        });
        context.addSystem({.phase = weft::Phase::Input, .before = {"Input"}, .run = [this] {
                               failIf(kind_ == "early-throw" && reloads_ > 0);
                               if (kind_ == "early-crash" && reloads_ > 0) {
                                   std::abort();
                               }
                           }});
        if (kind_ == "quit") {
            context.quit();
        }
    }

    void visitState(weft::StateVisitor& state) const override {
        state.field("shots", shots_);
        state.field("reloads", reloads_);
        state.object("aim", [&] { state.field("at", aim_); });
        if (state.takesBlocks()) {
            state.block<float>("bulk", std::span(&bulk_, 1));
        } else {
            state.field("bulk", bulk_);
        }
    }

private:
    static void failIf(bool condition) {
        if (condition) {
            throw weft::Error("out of luck");
        }
    }

    void fire() {
        failIf(kind_ == "throw");
        if (kind_ == "crash") {
            std::abort();
        } else if (kind_ == "exit") {
            std::_Exit(0);
        } else if (kind_ == "hang") {
            std::this_thread::sleep_for(std::chrono::minutes(1));
        } else if (kind_ == "error") {
            context_.diagnostics().error({}, "the gun is jammed");
        } else if (kind_ == "warning") {
            context_.diagnostics().warning({}, "the gun is hot");
        } else if (kind_ == "quit" || kind_ == "quit-3") {
            context_.quit(kind_ == "quit" ? 0 : 3);
        } else if (kind_ == "service-nan") {
            aim_.y = kNan;
        } else if (kind_ == "bulk-inf") {
            bulk_ = -kInfinity;
        } else if (kind_ == "spark-inf") {
            // It lives for one step, and no other entity has this property.
            spark_ = world_.spawn("Spark", {}, {.name = "Ember"});
            world_.property<float>("Heat").set(spark_, kInfinity);
        }
    }

    void keepMemory() {
        const std::uint64_t step = context_.step();
        if (kind_ == "leak" || kind_ == "runaway" || (kind_ == "cache" && step < 700) || kind_ == "sawtooth") {
            // Nothing is written, so only the heap's figure rises by this much.
            kept_.emplace_back().reserve(kind_ == "runaway" ? 2'000'000 : 2000);
        } else if (kind_ == "mapped-leak") {
            constexpr std::size_t kBytes = 4096;
            void* page = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            std::memset(page, 1, kBytes);
        }
        if (kind_ == "sawtooth" && step % 450 == 0) {
            kept_.clear();
        }
    }

    weft::Context& context_;
    weft::World& world_;
    std::string kind_;
    weft::Asset<Token> token_;
    int shots_ = 0;
    int reloads_ = 0;
    weft::Vec2 aim_{0};
    float bulk_ = 0;
    weft::Entity spark_;
    std::vector<std::string> kept_;
    weft::Registration painter_;
    weft::Subscription onReload_;
};

} // namespace

WEFT_PLUGIN(registry) {
    registry.add(weft::ConfigKey{.name = "Trouble.Kind", .fallback = "none"});
    registry.add(weft::AssetType::of("text", Token::load));
    registry.addService<Trouble, weft::World, weft::Input, weft::Graphics, weft::Assets>("Trouble");
}
