// A plugin with one of everything, each of which posts a Sighting in every step. Its recipe is an edition's number and
// any of the words that `has` is asked for below.
#include "farm.hpp"

#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/host/plugin.hpp>
#include <weft/trees/tree_builder.hpp>
#include <weft/trees/tree_node.hpp>
#include <weft/world/model_library.hpp>

namespace weft::testing {
namespace {

const volatile char kRecipeBytes[] = WEFT_FARM_RECIPE; // NOLINT(*-c-arrays): volatile keeps it whole in the file
const std::string kRecipe = [] {
    std::string text;
    for (const char letter : kRecipeBytes) {
        text += letter;
    }
    return text;
}();
const int kEdition = std::stoi(kRecipe);

bool has(const std::string& word) {
    return kRecipe.find(' ' + word + ' ') != std::string::npos;
}

/// An exception whose type goes with the library.
struct Blight : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "blight"; }
};

void failIf(const std::string& word) {
    if (has(word)) {
        throw Blight();
    }
}

void sight(const Context& context, const char* part, int edition = kEdition) {
    context.bus().post(Sighting{part, edition});
}

/// A message that only this library's code can destroy.
struct Parcel {
    static constexpr std::string_view kName = "Parcel";
    std::function<int()> edition = [kept = std::make_shared<int>(kEdition)] { return *kept; };
};

/// Never released by a service, so the host has to drop it.
Subscription forgotten;

std::optional<Feed> loadFeed(const Source& source, Diagnostics& /*diagnostics*/) {
    failIf("bad-loader");
    return Feed{std::string(source.bytes), kEdition};
}

class Farm final : public Service {
public:
    static constexpr std::string_view kName = "Farm";

    Farm(Context& context, World& world, Assets& assets, Crowd& crowd, Graphics& graphics)
        : context_(context), feed_(assets.load<Feed>("urn:grain")) {
        if (!context.isReloading()) {
            world.spawn("Hen", {}, {.name = "Chick"});
        }
        if (has("vandal")) {
            world.set(world.find("Henrietta"), "Eggs", -1);
            world.spawn("Hen");
            world.load("urn:emergent-world:Shed");
        }
        failIf("bad-service");
        const Desire march{.headingDirection = {kEdition % 2 == 1 ? 1 : -1, 0, 0}};
        crowd.group(world.find("Herd")).setSteering({.desires = {march}});
        forgotten = context.bus().subscribe<Parcel>(
            [&context](const Parcel& parcel) { sight(context, "parcel", parcel.edition()); });
        held_.push_back(world.watch(world.property<std::int32_t>("Eggs"),
                                    [&context](const PropertyChanged& /*change*/) { sight(context, "watch"); }));
        held_.push_back(world.onDestroy([&context](Entity /*entity*/) { sight(context, "destroy"); }));
        held_.push_back(graphics.addPainter([&context](Canvas& /*canvas*/) { sight(context, "painter"); }));
        context.addSystem(Phase::Think, [this, &world] { work(world); });
    }
    Farm(const Farm&) = delete;
    Farm& operator=(const Farm&) = delete;
    ~Farm() override { context_.bus().post(Parcel()); }

private:
    void work(World& world) {
        sight(context_, "asset", feed_->edition);
        sight(context_, "setting", context_.config().get<std::int32_t>("Farm.Edition"));
        world.send(world.find("Henrietta"), "Cluck");
        world.destroy(world.spawn("Placeable"));
        for (const std::uint64_t delay : {0U, 1U, 2U, 1000U}) {
            context_.bus().postAfter(delay, Parcel());
        }
    }

    Context& context_;
    Asset<Feed> feed_;
    std::vector<Registration> held_;
};

class Hen final : public Behavior {
public:
    Hen(Entity self, World& world, Farm& /*farm*/) : self_(self), world_(world) { failIf("bad-behavior"); }

    void onStep(float /*seconds*/) override {
        ++world_.property<std::int32_t>("Eggs").edit(self_);
        sight(world_.context(), "behavior");
        sight(world_.context(), "model", std::get<std::int32_t>(world_.get(self_, "Breed")));
    }
    void onEvent(const EntityEvent& /*event*/) override { sight(world_.context(), "event"); }

private:
    Entity self_;
    World& world_;
};

class Peck {
public:
    explicit Peck(World& world) : context_(world.context()) { failIf("bad-node"); }

    [[nodiscard]] NodeStatus tick(NodeTick /*tick*/) const {
        sight(context_, "node");
        return NodeStatus::Running;
    }
    void halt(NodeTick /*tick*/) const { context_.bus().post(Parcel()); }

private:
    Context& context_;
};

class Graze final : public CrowdModule {
public:
    Graze(const ModuleContext& module, World& world)
        : context_(world.context()), pace_(module.attribute<std::int32_t>("Pace")),
          hunger_(module.attribute<std::int32_t>("Hunger")) {}

    void initSimulation() override { failIf("bad-module"); }
    void initFrame(float /*seconds*/) override {
        sight(context_, "module");
        sight(context_, "attribute", pace_.value());
        if (hunger_.value() != 0) {
            sight(context_, "hunger", hunger_.value() + hunger_.of(3));
        }
    }

private:
    Context& context_;
    Attribute<std::int32_t> pace_;
    Attribute<std::int32_t> hunger_;
};

/// Each edition has another default Breed, and a property that no other has.
std::string henModel() {
    const std::string edition = std::to_string(kEdition);
    return "<model name='Hen'><mixin name='Placeable'/><mixin name='Thinker'/><behavior name='Hen'/>"
           "<property name='MainTree' value='Pecking'/><property name='Eggs' type='SInt32'/>"
           "<property name='Breed' type='SInt32' value='" +
           (has("bad-model") ? "many" : edition) + "'/><property name='Mark" + edition + "' type='String'/></model>";
}

void addIdleService(Registry& registry, const std::string& name, std::vector<std::string> needs) {
    const auto create = [](Context& /*context*/, std::span<Service* const> /*needed*/) {
        return std::make_unique<Service>();
    };
    registry.add(ServiceType{name, {std::move(needs), create}});
}

void addFarm(Registry& registry) {
    registry.add(ConfigKey{.name = "Farm.Edition",
                           .type = ValueType::SInt32,
                           .fallback = has("bad-setting") ? "many" : std::to_string(kEdition)});
    registry.add(AssetType::of("plain", loadFeed));
    registry.add(BuiltInModel{"Hen", henModel()});
    registry.addService<Farm, World, Assets, Crowd, Graphics>();
    addBehavior<Hen, World, Farm>(registry, "Hen");
    addTree(registry, TreeBuilder("Pecking").leaf("Peck").build());
    if (!has("bare")) {
        addTreeNode<Peck, World>(registry, "Peck", "Pecks for ever.");
        addCrowdModule<Graze, World>(registry, "Graze", {{"Pace", kEdition}, {"Hunger", 0, true}});
    }
    failIf("bad-entry");
}

} // namespace
} // namespace weft::testing

WEFT_PLUGIN(registry) {
    using namespace weft::testing;
    if (!has("other")) {
        addFarm(registry);
    }
    if (has("silo")) {
        addIdleService(registry, "Silo", {});
    }
    if (has("mill")) {
        addIdleService(registry, "Mill", {"Silo"});
    }
    if (has("clash")) {
        addIdleService(registry, "World", {});
    }
}
