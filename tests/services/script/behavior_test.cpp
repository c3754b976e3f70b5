#include "script_game.hpp"

#include <weft/script/messages.hpp>

namespace weft::testing {

TEST(Behavior, HandlesItsCreationEachStepAndItsDestruction) {
    ScriptGame rig;
    rig.behavior("Life", R"(
        def on_create(self): note("create", self.entity.name)
        def on_step(self, seconds):
            note("step", weft.step(), seconds)
            if weft.step() == 1: self.entity.destroy()
        def on_destroy(self): note("destroy", self.entity.Count))");
    rig.place({"Life"});
    rig.start({"Game.StepRate=4"}).step(4);
    EXPECT_EQ(rig.notes(), "create Life;step 0 0.25;step 1 0.25;destroy 0;");
    EXPECT_EQ(rig.faults(), "");
}

TEST(Behavior, RunsOldestEntityFirstAndInTheModelsOrderAmongThoseOfCpp) {
    struct Middle final : Behavior {
        Middle(Entity entity, World& gameWorld) : self(entity), world(gameWorld) {}
        void onStep(float /*seconds*/) override { world.property<std::int32_t>("Count").edit(self) *= 10; }
        Entity self;
        World& world;
    };
    ScriptGame rig;
    rig.behavior("Zed", "def on_step(self, seconds): self.entity.Count += 1");
    rig.behavior("Abe", "def on_step(self, seconds): note(self.entity.name, self.entity.Count)");
    rig.model("All", "<mixin name='Zed'/><behavior name='Middle'/><behavior name='Abe'/>");
    rig.level("Main", "<entity modelName='All' name='Z'/><entity modelName='Abe' name='A'/>");
    rig.start({}, [](Registry& registry) { addBehavior<Middle, World>(registry, "Middle"); }).step();
    EXPECT_EQ(rig.notes(), "Z 10;A 0;");
}

TEST(Behavior, ItsStepHandlerMayBeAnyCallable) {
    ScriptGame rig;
    rig.behavior("Plain", "on_step = staticmethod(lambda seconds: note('static', seconds))");
    rig.behavior("Shared", "@classmethod\ndef on_step(kind, seconds): note(kind.__name__, seconds)");
    rig.place({"Plain", "Shared"});
    rig.start({"Game.StepRate=4"}).step();
    EXPECT_EQ(rig.notes(), "static 0.25;Shared 0.25;");
}

TEST(Behavior, GetsNamedEventsFromCppAndFromScripts) {
    ScriptGame rig;
    rig.behavior("Ear", R"(
        @weft.event("Hurt")
        def hurt(self, event):
            note("hurt", event.amount, event.sender)
            raises(AttributeError, "Hurt has no value amont; it has amount", lambda: event.amont)
            self.entity.send("Later", after=2, where=(1, 2), who=self.entity)
        def on_event(self, event): note(weft.step(), event.name, event.values, event.sender))");
    rig.place({"Ear"});
    HeadlessGame& game = rig.start();
    game.world().send(game.entity("Ear"), "Hurt", {{"amount", 3}});
    game.step(4);
    EXPECT_EQ(rig.notes(), "hurt 3 None;0 Hurt {'amount': 3} None;"
                           "2 Later {'where': Vec2(1, 2), 'who': <Entity Ear>} <Entity Ear>;");
    EXPECT_EQ(rig.faults(), "");
}

TEST(Behavior, WaitsForAConditionThatItYieldsAfterARefusedWait) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        try:
            yield 0.5
        except TypeError:
            yield lambda: weft.step() == 5
        assert weft.step() == 5)"),
              "done");
}

TEST(Behavior, GetsTheBeginAndTheEndOfAContact) {
    ScriptGame rig;
    rig.behavior("Feeler", R"(
        def on_contact(self, contact):
            note("begin", contact.other.name, contact.normal.x, self.entity.is_touching(contact.other),
                 [each.other_name for each in self.entity.contacts])
            contact.other.destroy()
        def on_contact_end(self, contact): note("end", contact.other_name, bool(contact.other)))");
    const std::string box = "<mixin name='Collider'/><property name='ColliderSize' value='10, 10'/>";
    rig.model("Hand", box + "<behavior name='Feeler'/>");
    rig.model("Wall", box + "<property name='Position' value='9, 0, 0'/>");
    rig.place({"Hand", "Wall"});
    rig.start().step(3);
    EXPECT_EQ(rig.notes(), "begin Wall 1.0 True ['Wall'];end Wall False;");
}

TEST(Behavior, GetsActionsByNameAndPhaseUnlessAPauseHoldsIt) {
    ScriptGame rig;
    rig.folder.write("Keys.actionmap", kJumpMap);
    rig.behavior("Legs", R"(
        @weft.action("JUMP")
        def jump(self, action): note("up", weft.step(), action.value.x)
        @weft.action("JUMP", "deactivate")
        def land(self, action):
            note("down", weft.step())
            weft.pause()
        def on_action(self, action): note(action.name, action.phase))");
    rig.place({"Legs"});
    HeadlessGame& game = rig.start({"Input.Maps=urn:Keys"});
    game.play("1 down KEY_SPACE\n3 up KEY_SPACE\n5 down KEY_SPACE");
    game.step(8);
    EXPECT_EQ(rig.notes(), "up 1 1.0;JUMP activate;down 3;JUMP deactivate;");
}

TEST(Behavior, InheritsHandlersFromABaseInAnotherScript) {
    ScriptGame rig;
    rig.script("bases", R"(
        from weft import Behavior as Base, event
        from notes import note
        class _Mortal(Base):
            @event("Die")
            def die(self, event): note("base"))");
    rig.script("foes", R"(
        import bases
        from notes import note
        class Foe(bases._Mortal):
            def __init__(self): self.entity.send("Die")
            def die(self, event):
                super().die(event)
                note("foe"))");
    rig.model("Foe", "<behavior name='Foe'/>");
    rig.place({"Foe"});
    rig.start().step();
    EXPECT_EQ(rig.notes(), "base;foe;");
}

TEST(Behavior, IsReachedFromAnotherByItsClass) {
    ScriptGame rig;
    rig.behavior("Purse", "def on_create(self): self.coins = 7");
    EXPECT_EQ(rig.run(R"(
        from Purse import Purse
        rich = weft.spawn("Purse")
        assert rich.behavior(Purse) is None and me.behavior(weft.Behavior) is self
        yield
        assert rich.behavior(Purse).coins == 7 and me.behavior(Purse) is None
        raises(TypeError, "subclass of weft.Behavior", rich.behavior, "Purse")
        rich.destroy()
        yield
        raises(weft.StaleEntityError, "destroyed", rich.behavior, Purse))"),
              "done");
}

TEST(Behavior, WatchesAPropertyOfOneEntity) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        other, seen = weft.spawn("Thing"), []
        watch = other.watch("Count", lambda change: seen.append((change.entity, change.before, change.after)))
        raises(weft.Error, "Cuont", other.watch, "Cuont", print)
        yield
        me.Count, other.Count = 1, 2
        other.Count = 3
        yield
        watch.cancel()
        other.Count = 4
        yield
        assert seen == [(other, 0, 3)], seen)"),
              "done");
}

TEST(Behavior, HearsOnceThatTheRunEndsAndCanStillSave) {
    ScriptGame rig;
    rig.behavior("Saver", R"(
        def on_step(self, seconds): self.entity.Count += 1
        def on_quit(self): note(weft.find("Saver").Count))");
    rig.place({"Saver"});
    const TemporaryFolder player;
    const Outcome outcome = rig.weft({"run", "--headless", "--steps", "3", "--user", player.path()});
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(player.read("notes"), "3;");
    rig.behavior("Saver", "def on_quit(self): 1 / 0");
    EXPECT_EQ(rig.weft({"run", "--headless", "--steps", "3"}).status, 1);
}

TEST(Waits, TimersCountSteps) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        seen = []
        weft.after(3, lambda word: seen.append((word, weft.step())), "once")
        never = weft.after(2, seen.append, "never")
        beat = weft.every(2, lambda: seen.append(("beat", weft.step())))
        never.cancel()
        yield 5
        assert beat.is_active and not never.is_active
        beat.cancel()
        yield 5
        assert seen == [("beat", 2), ("once", 3), ("beat", 4)], seen
        raises(TypeError, "weft.seconds", weft.after, 0.5, print)
        raises(TypeError, "parentheses", weft.after, 1, None)
        raises(ValueError, "-1 steps", weft.every, -1, print))"),
              "done");
}

TEST(Waits, AGeneratorWaitsForStepsOrACondition) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        def nested():
            yield weft.seconds(0.5)
            return weft.step()
        yield
        assert weft.step() == 1
        yield 4
        assert weft.step() == 5
        assert (yield from nested()) == 35
        yield lambda: weft.step() >= 40
        assert weft.step() == 40
        def side():
            try:
                me.Count = 1
                yield 100
            finally:
                me.Count = 2
        task = weft.start(side())
        assert me.Count == 1
        task.cancel()
        assert me.Count == 2)"),
              "done");
}

TEST(Waits, EndWithTheirEntityAndStandStillInAPause) {
    ScriptGame rig;
    rig.behavior("Timed", "def on_create(self): weft.after(4, lambda: note(self.entity.name, weft.step()))");
    rig.level("Main", "<entity modelName='Timed' name='Held'/><entity modelName='Timed' name='Dead'/>"
                      "<entity modelName='Timed' name='Menu'><property name='RunsWhilePaused' value='True'/></entity>");
    HeadlessGame& game = rig.start();
    game.world().destroy(game.entity("Dead"));
    game.step(2);
    game.host().context().setPaused(true);
    game.step(10);
    game.host().context().setPaused(false);
    game.step(10);
    EXPECT_EQ(rig.notes(), "Menu 4;Held 14;");
}

TEST(Waits, AndDelayedEventsComeTogetherWhateverThePauses) {
    ScriptGame rig;
    rig.behavior("Bomb", R"(
        def on_create(self):
            yield
            weft.after(20, lambda: note(self.entity.name, "timer", weft.step()))
            self.entity.send("Explode", after=20)
        @weft.event("Explode")
        def explode(self, event):
            note(self.entity.name, "event", weft.step()))");
    EXPECT_EQ(rig.run(R"(
        me.RunsWhilePaused = True
        held, freed = weft.spawn("Bomb", name="Held"), weft.spawn("Bomb", name="Freed")
        yield 5
        weft.pause()
        yield 30
        freed.RunsWhilePaused = True
        yield 70
        weft.pause(False)
        yield 50)"),
              "done");
    EXPECT_EQ(rig.notes(), "Freed event 51;Freed timer 51;Held event 121;Held timer 121;done;");
}

TEST(Placing, SmallMovesAddUpAndANegativeParentTurnsItsChild) {
    EXPECT_EQ(ScriptGame().run(R"(
        me.Position = (20000, 0)
        for _ in range(10000):
            me.move_by((0.0001, 0))
            me.turn_by(36.009)
        assert me.Position.x == 20001 and abs(me.angle - 90) < 1e-4
        raises(weft.Error, "at most 1e9", lambda: [me.move_by((9e8, 0)) for _ in range(2)])
        child = weft.spawn("Mover", Parent=weft.spawn("Placeable", Scale=-1), Speed=60)
        assert child.world_angle == 180 and child.facing == weft.Vec2(0, -1)
        yield 10
        child.set_parent(None)
        assert child.Scale == 1 and child.facing == weft.Vec2(0, -1))"),
              "done");
}

TEST(Placing, ABodyInACornerOfOneStaticLearnsBothNormals) {
    EXPECT_EQ(ScriptGame().run(R"(
        weft.collision.add_static([(0, 0), (50, 0), (50, -9), (-9, -9), (-9, 50), (0, 50)])
        body = weft.spawn("Collider", ColliderSize=(4, 4), Position=(9, 9))
        for _ in range(5):
            yield
            body.move_by((-3, -4))
        assert sorted(tuple(contact.normal) for contact in body.contacts) == [(-1, 0), (0, -1)])"),
              "done");
}

TEST(Placing, PathsGoRoundASolidOfNegativeScale) {
    EXPECT_EQ(ScriptGame().run(R"(
        weft.spawn("Collider", ColliderSize=(10, 100), ColliderOffset=(-25, 0), Scale=-2, IsSolid=True)
        yield
        assert max(abs(point.y) for point in weft.navigation.find_path((0, 0), (100, 0), walker=4).points) > 100
        assert len(weft.navigation.find_path((0, 0), (-100, 0), walker=4).points) == 2)"),
              "done");
}

TEST(ScriptBus, CarriesMessagesBetweenScriptsAndCpp) {
    ScriptGame rig;
    rig.behavior("Radio", R"(
        def on_create(self):
            self.ping = weft.bus.subscribe("Ping", self.answer)
            weft.bus.subscribe("weft.KeyDown", lambda message: note(message.name, message.key))
            raises(weft.Error, "did you mean weft.KeyDown", weft.bus.subscribe, "weft.KeyDwn", print)
        def answer(self, message):
            weft.bus.post("Pong", after=1, number=message.number + 1)
            self.ping.cancel())");
    rig.place({"Radio"});
    HeadlessGame& game = rig.start();
    Bus& bus = game.host().context().bus();
    std::vector<Value> answers;
    const Subscription pong = bus.subscribe<ScriptMessage>(
        Channel::named("Pong"), [&](const ScriptMessage& message) { answers.push_back(message.values.at(0).value); });
    bus.post(Channel::named("Ping"), ScriptMessage{"Ping", {{"number", 41}}});
    bus.post(Channel::named("Ping"), ScriptMessage{"Ping", {{"number", 1}}});
    game.press("KEY_Q");
    game.step(3);
    EXPECT_EQ(answers, std::vector<Value>{42});
    EXPECT_EQ(rig.notes(), "weft.KeyDown KEY_Q;");
    EXPECT_EQ(rig.faults(), "");
}

} // namespace weft::testing
