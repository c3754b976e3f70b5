#include "crowd_game.hpp"

namespace weft::testing {
namespace {

/// Where the module below writes down its calls.
struct Diary final : Service {
    static constexpr std::string_view kName = "Diary";
    explicit Diary(Context& /*context*/) {}
    std::string text;
};

/// Turns each agent its own way, and marks it with its id.
class Probe final : public CrowdModule {
public:
    Probe(const ModuleContext& context, Diary& diary)
        : group_(context.group()), way_(context.attribute<Vec3>("way")), diary_(diary.text) {}

    void initSimulation() override { diary_ += "init "; }
    void agentsCreated(std::span<const AgentId> ids) override {
        diary_ += "+" + std::to_string(ids.size()) + ' ';
        for (const AgentId id : ids) {
            group_.column<std::uint32_t>("mark")[group_.agents().indexOf(id).value()] = id;
        }
    }
    void agentsRemoved(std::span<const AgentId> ids) override {
        diary_ +=
            "-" + std::to_string(group_.column<std::uint32_t>("mark")[group_.agents().indexOf(ids[0]).value()]) + ' ';
    }
    void initFrame(float /*seconds*/) override {
        diary_ += "( ";
        const auto headings = group_.editHeadings();
        group_.forEachRange([&](std::size_t begin, std::size_t end) {
            for (; begin < end; ++begin) {
                headings.set(begin, way_.value());
            }
        });
        way_.forEachOverride([&](std::size_t index, Vec3 way) { headings.set(index, way); });
    }
    void endFrame(float /*seconds*/) override { diary_ += ") "; }
    void preDraw() override { diary_ += "pre "; }
    void draw(DebugDraw& debug) const override {
        diary_ += "draw ";
        debug.line(Vec3(0), way_.of(0), {});
    }

private:
    AgentGroup& group_;
    Attribute<Vec3> way_;
    std::string& diary_;
};

void registerProbe(Registry& registry) {
    registry.addService<Diary>();
    addCrowdModule<Probe, Diary>(registry, "Probe", {{"way", Vec3(1, 0, 0), true}, {"size", 1.F}});
}

TEST(Modules, GetTheirHooksInOrderAndPreDrawOnlyAfterAChange) {
    CrowdGame game("<Module Type='Probe'/>", registerProbe);
    AgentGroup& group = game.group({{"Count", 3U}, {"ShowsDebug", true}});
    const auto draw = [&game] { static_cast<void>(game.service<Graphics>().draw()); };
    game.step();
    draw();
    draw();
    EXPECT_NE(errorOf([&] { group.setAttribute("Probe", "size", NAN); }).find("size must be finite"),
              std::string::npos);
    group.setAttribute("Probe", "size", 2.F);
    draw();
    group.spawn(2);
    group.remove(1);
    game.step();
    EXPECT_EQ(game.service<Diary>().text, "init +3 ( ) pre draw draw pre draw +2 -1 ( ) ");
}

TEST(Modules, OverridesAndColumnsStayWithTheirAgentsAsArraysAreRearranged) {
    CrowdGame game(R"(<Desire Type="NeighborAlignment" SensorRange="5" MaxForce="0"/>
        <Module Type="Probe" way="-2,0,0"><Override Agent="7" way="0,9,0"/></Module>)",
                   registerProbe);
    AgentGroup& group = game.group({{"Count", 5000U}, {"Area", Vec3(300)}, {"InitialSpeed", 4.F}});
    game.step();
    ASSERT_NE(group.agents().indexOf(7), 7U);
    group.remove(2);
    group.setAttribute("Probe", "way", Vec3(0, -1, 0), 4999);
    game.step(2);
    for (const AgentId id : group.agents().ids()) {
        const std::map<AgentId, Vec3> own{{7, {0, 4, 0}}, {4999, {0, -4, 0}}};
        ASSERT_LT(glm::distance(group.get(id).velocity, own.contains(id) ? own.at(id) : Vec3(-4, 0, 0)), 1e-4F) << id;
        ASSERT_EQ(group.column<std::uint32_t>("mark")[group.agents().indexOf(id).value()], id);
    }
    group.clearOverride("Probe", "way", 7);
    game.step();
    EXPECT_NEAR(group.get(7).heading.x, -1, 1e-6);
    EXPECT_NE(errorOf([&] { static_cast<void>(group.column<float>("mark")); }), "");
}

TEST(Modules, StopWhenTheirPluginUnloadsAndStartWhenItComesBack) {
    CrowdGame game("<Module Type='Probe'/>", registerProbe);
    AgentGroup& group = game.group({{"Count", 2U}});
    game.step();
    game.host->unloadPlugin("3");
    group.set(0, {.velocity = {0, 5, 0}});
    game.step();
    EXPECT_EQ(group.get(0).heading.y, 1);
    game.game->addPlugin("again", registerProbe);
    game.host->start();
    game.step();
    EXPECT_EQ(game.service<Diary>().text, "init +2 ( ) ");
    EXPECT_EQ(group.get(0).heading.x, 1);
    EXPECT_EQ(game.faults(), "");
}

TEST(Modules, FaultsInTheFileAreReportedWithTheirLines) {
    CrowdGame game(
        "<Module Type='Prob'/>\n<Module Type='Probe' wey='1,0,0'\nsize='big'>\n<Override Agent='0' size='2'/></Module>",
        registerProbe);
    game.group();
    game.step();
    EXPECT_TRUE(game.reported(":2: error: no plugin registers the crowd module Prob; did you mean Probe?"));
    EXPECT_TRUE(game.reported(":3: error: Probe has no attribute wey; did you mean way?"));
    EXPECT_TRUE(game.reported(":4: error: size must be a number"));
    EXPECT_TRUE(game.reported(":5: error: size is the same for the whole group"));
    EXPECT_EQ(game.service<Diary>().text, "");
}

TEST(Modules, AKeyThatOutlivesItsModuleThrows) {
    static std::optional<Attribute<float>> kept;
    struct Leaky final : CrowdModule {
        explicit Leaky(const ModuleContext& context) { kept = context.attribute<float>("size"); }
    };
    CrowdGame game("<Module Type='Leaky'/>",
                   [](Registry& registry) { addCrowdModule<Leaky>(registry, "Leaky", {{"size", 3.F}}); });
    AgentGroup& group = game.group();
    game.step();
    EXPECT_EQ(kept.value().value(), 3);
    group.setSteering({});
    EXPECT_NE(errorOf([] { return kept.value().value(); }).find("its module has stopped"), std::string::npos);
}

} // namespace
} // namespace weft::testing
