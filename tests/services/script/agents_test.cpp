#include "script_game.hpp"

#include <weft/crowd/crowd.hpp>

namespace weft::testing {
namespace {

void steer(ScriptGame& rig, std::string_view classes, const std::string& module) {
    rig.folder.write("weather.py", "import weft\nfrom notes import note, raises\n" + reindented(classes));
    rig.folder.write("Sky.steering", "<Steering>" + module + "</Steering>");
    rig.model("Flock", "<mixin name='AgentGroup'/><property name='Count' value='3'/>"
                       "<property name='Steering' value='urn:Sky'/>");
    rig.place({"Flock"});
}

} // namespace

TEST(ScriptAgents, AreAddedFoundChangedAndRemoved) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        raises(weft.Error, "Probe is no AgentGroup", weft.AgentGroup, me)
        group = weft.AgentGroup(weft.spawn("AgentGroup", Count=2))
        far = group.add(position=(100, 0), velocity=(0, 60), mass=2)
        assert (far, group.spawn(2), len(group)) == (2, 3, 5)
        assert group.within((99, 0), 5) == [far] and group.nearest((90, 0)) == far and group.nearest((50, 0), 1) is None
        group.set(far, radius=9)
        raises(TypeError, "no speed", group.set, far, speed=1)
        yield 2
        agent = group.get(far)
        assert (agent.position, agent.heading, agent.mass, agent.radius, agent.entity) == ((100, 2, 0), (0, 1, 0), 2, 9, None)
        index = group.index_of(far)
        assert (group.ids[index], group.positions[0][index], group.velocities[1][index], group.headings[1][index],
                group.masses[index], group.radii[index], group.max_speeds[index]) == (far, 100, 60, 1, 2, 9, 100)
        raises(TypeError, "read-only", group.positions[0].__setitem__, 0, 1.0)
        group.head_toward((0, 2))
        group.remove(0)
        member = weft.spawn("Agent", AgentGroup=group.entity)
        yield
        assert 0 not in group and group.get(far).velocity == (-60, 0, 0) and group.get(member.agent_id).entity == member
        group.entity.destroy()
        yield
        raises(weft.StaleEntityError, "destroyed", len, group)
        assert list(weft.AgentGroup(weft.spawn("AgentGroup")).ids) == [])"),
              "done");
}

TEST(ScriptAgents, NumPyWorksOnTheGroupsOwnMemory) {
    ScriptGame rig;
    steer(rig, R"(
        import numpy
        class Wind(weft.CrowdModule):
            Strength: float = 1
            Gust: weft.PerAgent[float] = 0
            def before_move(self, seconds):
                x, y, _ = map(numpy.asarray, self.group.edit_velocities())
                x[:] = self.Strength
                for index, gust in self.overrides("Gust").items():
                    y[index] = gust
                numpy.asarray(self.group.column("age", 10))[:] += 1
                numpy.asarray(self.group.edit_tints())[:, 1] = 0.5
                weft.store.write("address", str(x.ctypes.data)))",
          "<Module Type='Wind' Strength='60'><Override Agent='2' Gust='30'/></Module>");
    HeadlessGame& game = rig.start();
    game.step(2);
    AgentGroup& group = game.service<Crowd>().group(game.entity("Flock"));
    EXPECT_EQ(rig.faults(), "");
    EXPECT_EQ(group.get(0).position, Vec3(2, 0, 0));
    EXPECT_EQ(group.get(2).position, Vec3(2, 1, 0));
    EXPECT_EQ(group.column<float>("age")[1], 12);
    EXPECT_EQ(group.editTints()[2], (ColorA{1, 0.5, 1, 1}));
    EXPECT_EQ(game.host().context().store().read("address"),
              std::to_string(reinterpret_cast<std::uintptr_t>(group.agents().velocities().x.data())));
}

TEST(ScriptAgents, AnAddedAgentAndAColumnTakeTheirDefaultsFromTheGroup) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        group = weft.AgentGroup(weft.spawn("AgentGroup", Radius=8, MaxSpeed=300))
        plain, own = group.get(group.add()), group.get(group.add(radius=4))
        assert (plain.radius, plain.max_speed, own.radius, own.max_speed) == (8, 300, 4, 300)
        group.column("health")
        assert list(group.column("health", 100)) == list(group.column("health")) == [100, 100]
        raises(weft.Error, "another initial value", group.column, "health", 0))"),
              "done");
}

TEST(ScriptAgents, AWriteToAnArrayThatIsKeptTakesEffect) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        import numpy
        group = weft.AgentGroup(weft.spawn("AgentGroup", Count=100, Position=(7, 0)))
        x, mine = group.edit_positions()[0], group.column("mine", 7)
        speeds = numpy.asarray(group.edit_velocities()[1])
        group.spawn(5000)
        x[0] = 50
        assert group.nearest((50, 0)) == 0
        yield 2
        assert group.nearest((99, 0)) == 0
        x[1], mine[1], speeds[1] = 99, 8, 60
        assert group.nearest((99, 0)) == 1
        yield
        assert group.get(1).position == (99, 1, 0) and group.column("mine")[1] == 8)"),
              "done");
}

TEST(ScriptAgents, AWriteToAnArrayThatTheGroupHasLeftRaises) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        group = weft.AgentGroup(weft.spawn("AgentGroup", Count=100, Position=(7, 0)))
        x = group.edit_positions()[0]
        group.spawn(20000)
        raises(TypeError, "read-only", x.__setitem__, 0, 1.0)
        x = group.edit_positions()[0]
        group.remove(0)
        yield
        raises(TypeError, "read-only", x.__setitem__, 0, 1.0)
        x = group.edit_positions()[0]
        group.entity.destroy()
        yield
        raises(TypeError, "read-only", x.__setitem__, 0, 1.0)
        litter = [bytearray(b"\xff" * size) for size in range(300, 400000, 9000)]
        assert set(x) == {7}, litter[0])"),
              "done");
}

TEST(ScriptAgents, SuchAWriteThroughNumPyIsReported) {
    ScriptGame rig;
    EXPECT_THAT(
        rig.run(R"(
        import numpy
        group = weft.AgentGroup(weft.spawn("AgentGroup", name="Herd", Count=3))
        mine = numpy.asarray(group.column("mine"))
        group.remove(0)
        yield
        mine += 1
        del mine)"),
        HasSubstr("error: a write to the array mine of Herd was refused, since its agents have changed places"));
}

TEST(ScriptAgents, AModuleGetsEveryHookAndSurvivesAReload) {
    ScriptGame rig;
    const std::string source = R"(
        class Log(weft.CrowdModule):
            Word: str = "default"
            def on_create(self):
                self.own = "kept"
                note("create", self.entity.name, self.Word)
            def on_agents_created(self, ids): note("new", ids)
            def on_agents_removed(self, ids): note("gone", ids)
            def before_move(self, seconds): note("before", self.Word)
            def after_move(self, seconds):
                self.group.remove(1)
                self.group.set_attribute("Log", "Word", "set"))";
    steer(rig, source, "<Module Type='Log'/>");
    rig.start().step(2);
    EXPECT_EQ(rig.takeNotes(), "create Flock default;new [0, 1, 2];before default;gone [1];before set;");
    steer(rig, source + "\n                note(self.own), 1 / 0", "<Module Type='Log'/>");
    rig.reload();
    rig.game->step(2);
    EXPECT_EQ(rig.takeNotes(), "before set;kept;");
    EXPECT_THAT(rig.faults(), HasSubstr("weather.py:14: error: ZeroDivisionError: division by zero; the crowd module"));
}

TEST(ScriptAgents, AModulesOwnNamesDoNotMeetTheRuntimes) {
    ScriptGame rig;
    steer(rig, R"(
        class Seat(weft.CrowdModule):
            table: int = 1
            group: int = 2
            def on_create(self): self._overrides = "own"
            def before_move(self, seconds): note(self.table, self._overrides, len(self.group)))",
          "<Module Type='Seat' table='4'/>");
    rig.start().step();
    EXPECT_EQ(rig.notes(), "4 own 3;");
    EXPECT_THAT(rig.faults(), HasSubstr("weather.py:5: error: the name group is taken"));
}

TEST(ScriptAgents, CheckKnowsAModulesAttributes) {
    ScriptGame rig;
    steer(rig, "class Wind(weft.CrowdModule):\n    Strength: float = 1", "<Module Type='Wind' Strenght='2'/>");
    EXPECT_THAT(rig.weft({"check"}).err, HasSubstr("Wind has no attribute Strenght; did you mean Strength?"));
}

} // namespace weft::testing
