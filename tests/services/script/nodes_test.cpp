#include "script_game.hpp"

namespace weft::testing {
namespace {

/// The classes start on line 3 of nodes.py.
void think(ScriptGame& rig, std::string_view classes, const std::string& tree) {
    rig.folder.write("nodes.py", "import weft\nfrom notes import note, raises\n" + reindented(classes));
    rig.folder.write("Mind.btree", "<root BTCPP_format='4'><BehaviorTree ID='Main'>" + tree + "</BehaviorTree></root>");
    rig.model("Dog", "<mixin name='Thing'/><mixin name='Thinker'/><property name='Tree' value='urn:Mind'/>");
    rig.place({"Dog"});
}

constexpr std::string_view kBark = R"(
    class Bark(weft.ActionNode):
        """Makes a noise."""
        at: weft.Entity
        times: int = 2
        where: weft.Vec2 = weft.Vec2(1, 2)
        word: str | None = None
        said: weft.Out[str]
        total: weft.InOut[int]
        _own: list = []
        def tick(self):
            note(self.at.name, self.times, self.where, self.word)
            self.said = "woof" * self.times
            self.total += self.times)";

} // namespace

TEST(ScriptNodes, AnnotationsAreTheirPorts) {
    ScriptGame rig;
    think(rig, kBark,
          "<Sequence><Bark at='Dog' total='{.Count}' said='{noise}'/>"
          "<Bark at='Dog' total='{.Count}' times='5' word='{noise}' where='3, 4'/></Sequence>");
    rig.behavior("Peek", "def on_step(self, seconds): note(weft.find('Dog').blackboard('noise'))");
    HeadlessGame& game = rig.start();
    game.step();
    EXPECT_EQ(rig.takeNotes(), "Dog 2 Vec2(1, 2) None;Dog 5 Vec2(3, 4) woofwoof;");
    EXPECT_EQ(game.get<std::int32_t>("Dog", "Count"), 7);
    game.world().spawn("Peek");
    game.step();
    EXPECT_THAT(rig.notes(), ::testing::StartsWith("woofwoof;"));
    EXPECT_EQ(rig.faults(), "");
}

TEST(ScriptNodes, CheckAndTheEditorsListKnowThem) {
    ScriptGame rig;
    think(rig, kBark, "<Bark at='Dog' total='{n}' tims='3' where='there'/>");
    EXPECT_THAT(rig.weft({"check"}).err, AllOf(HasSubstr("did you mean times?"), HasSubstr("\"there\"")));
    EXPECT_THAT(rig.weft({"show", "--tree-nodes"}).out,
                AllOf(HasSubstr(R"(<Action ID="Bark">)"), HasSubstr(R"(name="times" type="int" default="2")"),
                      HasSubstr("Makes a noise.")));
}

TEST(ScriptNodes, TheirOwnNamesDoNotMeetTheRuntimes) {
    ScriptGame rig;
    think(rig, R"(
        class Dine(weft.ActionNode):
            table: int = 1
            name: str = "lunch"
            def _tick(self): note(self.table, self.name)
            def tick(self): self._tick())",
          "<Dine table='4'/>");
    rig.start().step();
    EXPECT_EQ(rig.notes() + rig.faults(), "4 lunch;");
}

TEST(ScriptNodes, APortWhoseNameIsTakenIsRefusedAtItsLine) {
    ScriptGame rig;
    think(rig, "class Call(weft.ActionNode):\n    entity: weft.Entity", "<Call/>");
    EXPECT_THAT(rig.weft({"check"}).err, HasSubstr("nodes.py:4: error: the name entity is taken"));
}

TEST(ScriptNodes, AnAsyncTickIsAFault) {
    ScriptGame rig;
    think(rig, "class Nap(weft.ActionNode):\n    async def tick(self): pass", "<Nap/>");
    rig.start().step();
    EXPECT_THAT(rig.faults(), HasSubstr("nodes.py:3: error: TypeError: tick cannot be async"));
}

TEST(ScriptNodes, AGeneratorRunsUntilItEndsAndIsHaltedOnce) {
    ScriptGame rig;
    think(rig, R"(
        class IsCalm(weft.ConditionNode):
            def tick(self): return weft.step() != 6
        class Dig(weft.ActionNode):
            def tick(self):
                note("start", weft.step(), hasattr(self, "depth"))
                self.depth = 1
                try:
                    yield 3
                    note("end", weft.step(), self.entity.running_nodes)
                finally:
                    note("tidy")
            def halt(self): note("halt", weft.step()))",
          "<ReactiveSequence><IsCalm/><Dig/></ReactiveSequence>");
    rig.start().step(8);
    EXPECT_EQ(rig.notes(),
              "start 0 False;end 3 ['ReactiveSequence', 'Dig'];tidy;start 4 False;tidy;halt 6;start 7 False;");
    EXPECT_EQ(rig.faults(), "");
}

TEST(ScriptNodes, DecoratorsAndControlsTickTheirChildren) {
    ScriptGame rig;
    think(rig, R"(
        class Say(weft.ActionNode):
            word: str
            def tick(self):
                note(self.word)
                return self.word != "no"
        class Twice(weft.DecoratorNode):
            def tick(self): return self.tick_child() and self.tick_child()
        class Backward(weft.ControlNode):
            def tick(self):
                note([self.tick_child(index).name for index in reversed(range(self.child_count))])
                weft.after(1, raises, weft.Error, "only while it is ticked", self.tick_child)
                self.halt_child(0)
                return weft.Status.RUNNING)",
          "<Backward><Sleep msec='900'/><Twice><Say word='no'/></Twice><Twice><Say word='yes'/></Twice></Backward>");
    rig.start().step();
    EXPECT_EQ(rig.notes(), "yes;yes;no;['SUCCESS', 'FAILURE', 'RUNNING'];");
    rig.game->step();
    EXPECT_EQ(rig.faults(), "");
}

TEST(ScriptNodes, OneThatRaisesFailsUntilItsScriptIsMended) {
    ScriptGame rig;
    const std::string tree = "<Fallback><Trick/><SetProperty property='Count' value='-1'/></Fallback>";
    think(rig, "class Trick(weft.ActionNode):\n    def tick(self): note('try'), 1 / 0", tree);
    HeadlessGame& game = rig.start();
    game.step(3);
    EXPECT_EQ(rig.takeNotes(), "try;");
    EXPECT_EQ(game.get<std::int32_t>("Dog", "Count"), -1);
    EXPECT_THAT(rig.faults(), HasSubstr("nodes.py:4: error: ZeroDivisionError: division by zero; the tree node Trick"));
    think(rig, "class Trick(weft.ActionNode):\n    size: int = 1\n    def tick(self): self.entity.Count = 1", tree);
    rig.reload();
    EXPECT_EQ(game.get<std::int32_t>("Dog", "Count"), 1);
    EXPECT_THAT(rig.faults(), HasSubstr("that takes effect when the game starts again"));
}

} // namespace weft::testing
