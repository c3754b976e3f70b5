// The edits and the accessors that the inspector uses, with no inspector, as in a replay.
#include "yard.hpp"

#include <weft/collision/collision.hpp>
#include <weft/host/edit.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/steering/desire_settings.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace weft::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Edits : ::testing::Test {
    Edits() {
        writeYard(folder);
        folder.write("flock.steering", R"(<Steering><Desire Type="HeadDirection" HeadingDirection="1, 0, 0"/>
            <Module Type="Glow"/></Steering>)");
        folder.write("menu.actionmap", R"(<Map><Event EventName="OK"><Action Semantic="KEY_A"/></Event></Map>)");
        game.emplace(GameOptions{.folder = folder.path(), .sink = {}},
                     [this](Registry& registry) { addGlow(registry, starts); });
        game->step();
    }

    void set(const std::string& entity, const std::string& property, const Value& value) {
        game->host().applyEdit(
            {"World.Set", {{"entity", game->entity(entity)}, {"property", property}, {"value", value}}});
    }
    void editFlock(const std::string& name, std::vector<NamedValue> values) {
        values.push_back({"group", game->entity("Flock")});
        game->host().applyEdit({name, values});
    }
    AgentGroup& flock() { return game->service<Crowd>().group(game->entity("Flock")); }

    TemporaryFolder folder;
    int starts = 0;
    std::optional<HeadlessGame> game;
};

TEST_F(Edits, APositionIsAJumpAndANewParentLeavesTheEntityWhereItIs) {
    const Entity rex = game->entity("Rex");
    const std::uint32_t jumps = game->world().teleportCount(rex);
    set("Rex", "Position", Vec3(10, 20, 0));
    EXPECT_NE(game->world().teleportCount(rex), jumps);
    set("Rex", "Parent", game->entity("Rug"));
    EXPECT_EQ(game->get<Vec3>("Rex", "Position"), Vec3(-90, -180, 0));
    game->host().applyEdit({"World.Destroy", {{"entity", game->entity("Rug")}}});
    EXPECT_FALSE(game->world().isAlive(rex));
    EXPECT_EQ(game->faults(), "");
}

TEST_F(Edits, OneThatWouldEndTheRunIsRefused) {
    set("Rex", "Parent", game->entity("Rex"));
    set("Rex", "Speed", std::string("fast"));
    editFlock("Crowd.SetDesire", {{"desire", 0}, {"setting", "Weight"}, {"value", -1.F}});
    editFlock("Crowd.SetDesire", {{"desire", 1}, {"setting", "Weight"}, {"value", 1.F}});
    editFlock("Crowd.SetDesire", {{"desire", 0}, {"setting", "Wieght"}, {"value", 1.F}});
    game->step(2);
    for (const char* cause : {"its own ancestor", "Speed has the type Float32", "Weight must be from 0",
                              "no desire 1 among 1", "did you mean Weight"}) {
        EXPECT_THAT(game->faults(), HasSubstr(cause));
    }
    EXPECT_EQ(game->get<Entity>("Rex", "Parent"), Entity());
}

TEST_F(Edits, ADesireChangesWhileTheModulesAndTheirAttributesGoOn) {
    const std::vector<NamedValue> power{{"module", "Glow"}, {"attribute", "Power"}};
    const auto with = [&power](std::vector<NamedValue> more) {
        more.insert(more.end(), power.begin(), power.end());
        return more;
    };
    editFlock("Crowd.SetAttribute", with({{"value", 7.F}}));
    editFlock("Crowd.SetAttribute", with({{"value", 9.F}, {"agent", 3}}));
    editFlock("Crowd.SetDesire", {{"desire", 0}, {"setting", "HeadingDirection"}, {"value", Vec3(0, 1, 0)}});
    game->step(120);
    EXPECT_NEAR(flock().get(0).heading.y, 1, 0.01);
    EXPECT_EQ(starts, 1);
    EXPECT_EQ(flock().attributes().at(0).value, Value(7.F));
    EXPECT_EQ(flock().attributes(3).at(0).value, Value(9.F));
    editFlock("Crowd.ClearOverride", with({{"agent", 3}}));
    EXPECT_FALSE(flock().attributes(3).at(0).isOverridden);
    EXPECT_EQ(game->faults(), "");
}

/// The reader of files is the reference for which settings a type has, and for what each name means.
TEST(DesireSettings, AreThoseThatAFileGivesEachType) {
    const auto load = [](const std::string& type, const std::string& attribute) {
        const auto has = [&type](const char* word) { return type.starts_with(word); };
        std::string inputs = has("Point") || has("Pursue") || has("Navigate") ? "<Point Position='0, 0'/>" : "";
        inputs += has("Curve") ? "<Curve Points='0, 0; 1, 1'/>" : "";
        inputs += has("Surface") ? "<Surface CountU='2' Points='0, 0; 1, 0; 0, 1; 1, 1'/>" : "";
        const char* box = has("Contain") && !attribute.starts_with("Size") ? "Size='9, 9, 9'" : "";
        Diagnostics faults;
        const auto steering = Steering::load(
            {fmt::format("<Steering><Desire Type='{}' {} {}>{}</Desire></Steering>", type, box, attribute, inputs),
             "f"},
            faults);
        return steering && faults.all().empty() ? std::optional(steering->desires.at(0)) : std::nullopt;
    };
    const auto textOf = [](const Desire& desire) {
        return toJson([&desire](StateVisitor& visitor) { Steering{.desires = {desire}}.describe(visitor); });
    };
    std::map<std::string, Value> examples{
        {"Inverse", true}, {"HeadingDirection", Vec3(3)}, {"Center", Vec3(3)}, {"Size", Vec3(3)}};
    for (const char* name : {"Weight", "MaxForce", "DesiredSpeed", "TimeHorizon", "SensorRange", "SensorAngle",
                             "MaxNeighbors", "StoppingRange", "TargetRadius", "Tolerance", "TurnRate", "Priority"}) {
        examples[name] = 3;
    }
    for (const std::string& type : desireNames()) {
        const Desire plain = load(type, "").value_or(load(type, "HeadingDirection='1, 0'").value_or(Desire()));
        for (const auto& [name, value] : examples) {
            const std::optional<Desire> read = load(type, fmt::format("{}='{}'", name, formatValue(value)));
            ASSERT_EQ(std::ranges::count(settingsOf(plain), name, &NamedValue::name), read ? 1 : 0)
                << type << ' ' << name;
            EXPECT_TRUE(!read || textOf(withSetting(plain, name, value)) == textOf(*read)) << type << ' ' << name;
        }
    }
    const Desire seeing = load("NeighborCohesion", "SensorAngle='90'").value();
    EXPECT_FALSE(withSetting(seeing, "SensorAngle", kUnlimited).sensorAngle);
}

TEST_F(Edits, TheStackOfMapsIsListedFromTheTop) {
    auto& input = game->service<Input>();
    const auto names = [&input] {
        std::vector<std::string> all;
        std::ranges::transform(input.stack(), std::back_inserter(all), &StackedActionMap::name);
        return all;
    };
    ActiveMap menu = input.activate("urn:menu");
    EXPECT_THAT(names(), ElementsAre("menu", "keys"));
    menu.reset();
    EXPECT_THAT(names(), ElementsAre("keys"));
    menu = input.activate("urn:menu", {.priority = -1});
    EXPECT_THAT(names(), ElementsAre("keys", "menu"));
}

TEST_F(Edits, EachBodyAndContactIsShown) {
    auto& collision = game->service<Collision>();
    const Registration wall = collision.addStatic(std::array{Vec2(-110, 190), Vec2(-90, 190), Vec2(-100, 210)},
                                                  {.name = "Wall", .isSolid = false});
    game->step();
    std::vector<std::string> seen;
    collision.forEachBody([&](const BodyView& body) {
        seen.push_back((body.entity ? game->world().nameOf(body.entity) : "static") +
                       (body.pixels.mask != nullptr ? " mask" : ""));
    });
    collision.forEachContact(
        [&seen](const Contact& contact) { seen.push_back(contact.a.name + '+' + contact.b.name); });
    EXPECT_THAT(seen, ::testing::UnorderedElementsAre("Rex", "Tom mask", "static", "Rex+Wall"));
}

} // namespace
} // namespace weft::testing
