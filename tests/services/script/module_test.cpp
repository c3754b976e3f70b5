// The `weft` module, as scripts use it.
#include "script_game.hpp"

#include <weft/graphics/graphics.hpp>

#include <fmt/core.h>

namespace weft::testing {

TEST(Module, PropertiesOfEveryTypeAreAttributes) {
    ScriptGame rig;
    std::string body;
    for (const std::string& type : typeNames()) {
        body += "<property name='My" + type + "' type='" + type + "'/>";
    }
    rig.model("Every", body);
    EXPECT_EQ(rig.run(R"(
        every = weft.spawn("Every")
        values = dict(Boolean=True, UInt16=65535, UInt32=2**32 - 1, SInt32=-2**31, Float32=0.25, Float64=0.1,
                      Point2=(1, 2), Point3=(1, 2, 3), Color=(1, 0.5, 0, 1), ColorA=(0, 1, 0, 0.5), String="é\n€",
                      EntityRef=me, AssetID="urn:" + "Thing", AssocString={"a": "b"}, AssocEntityRef={"a": me, "b": None},
                      AssocPoint3={"a": (1, 2, 3)}, AssocUInt32={"a": 1}, AssocSInt32={"a": -1},
                      AssocAttachedNifAsset={"a": "b"})
        assert every.properties == sorted("My" + name for name in values)
        for name, value in values.items():
            assert getattr(every, "My" + name) != value, name
            setattr(every, "My" + name, value)
            assert getattr(every, "My" + name) == value == every["My" + name], name
            assert getattr(weft.spawn("Every", **{"My" + name: value}), "My" + name) == value, name
            raises(TypeError, name + " must be", setattr, every, "My" + name, object())
        every["MyFloat32"] = 3
        every.MyColorA = "1, 0, 0"
        assert every.MyFloat32 == 3 and every.MyColorA.g == 0
        every.MyEntityRef = None
        assert every.MyEntityRef is None
        raises(TypeError, "does not support", exec, "every.MyAssocString['c'] = 'd'", {"every": every}))"),
              "done");
}

TEST(Module, AWrongPropertyOrValueRaisesWithTheCause) {
    ScriptGame rig;
    rig.model("Other", "<property name='Count' type='String' value='many'/>");
    EXPECT_EQ(rig.run(R"(
        raises(AttributeError, "Probe has no property Postion; did you mean Position?", lambda: me.Postion)
        raises(AttributeError, "declare it in the model Probe", setattr, me, "hitpoints", 3)
        raises(KeyError, "no property", lambda: me["Nothing"])
        raises(ValueError, "Count must be a whole number", setattr, me, "Count", 1.5)
        raises(ValueError, "Count must be a whole number", setattr, me, "Count", 2**31)
        raises(ValueError, "Count must be a whole number", setattr, me, "Count", 10**400)
        raises(ValueError, "not nan", setattr, me, "Scale", float("nan"))
        raises(ValueError, "finite", setattr, me, "Position", (1e39, 0))
        raises(TypeError, "cannot be deleted", delattr, me, "Count")
        raises(AttributeError, "a vector cannot change", setattr, me.Position, "x", 1)
        assert (me.Count, me.Scale, me.Position) == (0, 1, (0, 0, 0))
        raises(weft.Error, "there is no model Thng; did you mean Thing?", weft.spawn, "Thng")
        raises(TypeError, "no property Cont; did you mean Count?", weft.spawn, "Thing", Cont=1)
        assert weft.spawn("Other").Count == "many" and me.Count == 0
        assert not hasattr(weft.spawn("Other"), "Position"))"),
              "done");
}

TEST(Module, AnArgumentMustBeFinite) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        group = weft.AgentGroup(weft.spawn("AgentGroup", Count=1))
        for number in (float("nan"), float("inf"), 1e39):
            raises(ValueError, f"not {number}", weft.camera.clamp_to_zone, me, number)
            raises(ValueError, f"not {number}", group.column, "age", number)
            raises(ValueError, f"not {number}", weft.draw.circle, (0, 0), number)
        raises(TypeError, "radius: float", weft.draw.circle, (0, 0), "wide")
        assert me.Position == (0, 0, 0))"),
              "done");
}

TEST(Module, AParentThatWouldMakeALoopIsRefused) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        child, grandchild = weft.spawn("Thing", Parent=me), weft.spawn("Collider", ColliderSize=(9, 9))
        grandchild.Parent = child
        raises(weft.Error, "its own ancestor", setattr, me, "Parent", grandchild)
        raises(weft.Error, "its own ancestor", child.__setitem__, "Parent", child)
        yield
        assert (me.Parent, child.Parent, grandchild.Parent) == (None, me, child))"),
              "done");
}

TEST(Module, SecondsCountInTheRateAtWhichTheRunStarted) {
    ScriptGame rig;
    EXPECT_EQ(rig.run("assert weft.seconds(2) == 100", "", {"Game.StepRate=50"}), "done");
}

TEST(Module, VectorsHaveOperators) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        import copy, pickle
        from weft import Vec2, Vec3
        a = Vec2(3, y=4)
        assert a + (1, 1) == Vec2(4, 5) == (1, 1) + a and (5, 5) - a == (2, 1) and -a == (-3, -4)
        assert a * 2 == 2 * a == (6, 8) and a / 2 == (1.5, 2) and a + Vec3(z=1) == Vec3(3, 4, 1) != a
        assert (a.length, a.dot((2, 1)), a.distance_to((0, 8)), a.normalized()) == (5, 10, 5, (0.6, 0.8))
        assert a.limited(2.5) == (1.5, 2) and a.limited(9) == a and Vec2().normalized() == (0, 0)
        assert a.limited(-1) == (0, 0)
        assert a.rotated(90) == (-4, 3) and Vec2.polar(180, 2) == (-2, 0) and Vec2(0, 7).angle == 90
        assert list(Vec3(a)) == [3, 4, 0] and Vec3(1, 2, 3).xy == (1, 2) and a[-1] == 4 and a.replace(x=0) == (0, 4)
        assert a and not Vec3() and {a: 1}[3, 4] == 1 and repr(a) == 'Vec2(3, 4)'
        assert copy.deepcopy(a) == a == pickle.loads(pickle.dumps(a))
        raises(ZeroDivisionError, "zero", lambda: a / 0)
        raises(TypeError, "unsupported", lambda: a + 1)
        raises(TypeError, "", lambda: a * a)
        import numpy
        assert f"{a:.1f} {a}" == '(3.0, 4.0) Vec2(3, 4)' and Vec3(numpy.arange(3)) == (0, 1, 2) and a != b"\3\4"
        for array in (numpy.zeros(4), numpy.zeros((2, 2)), numpy.float32(1)):
            raises(TypeError, "Position must be", setattr, me, "Position", array)
        me.Position += a
        me.angle += 90
        assert me.Position == (3, 4, 0) and me.Rotation == (0, 0, 90))"),
              "done");
}

TEST(Module, FindsSpawnsAndDestroys) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        child = weft.spawn("Thing", name="Child", Parent=me, Position=(1, 0), Count=7)
        assert weft.find("Child") == child and weft.find("Nobody") is None
        assert (child.name, child.model, child.Count, len(child.id)) == ("Child", "Thing", 7, 32)
        assert weft.entities() == weft.entities("Thing") == [me, child] and weft.entities("Probe") == [me]
        import copy
        assert weft.find_by_id(child.id) == child == copy.deepcopy(child) and {"Count", "send"} < set(dir(child))
        assert weft.find_by_id("1" * 32) is None
        raises(ValueError, "no id", weft.find_by_id, "Child")
        assert child.is_a("Placeable") and not child.is_a("Probe") and me.children == [child]
        me.teleport((10, 0))
        me.angle = 90
        assert (child.world_position, child.world_angle) == ((10, 1, 0), 90)
        child.set_parent(None)
        assert child.Position == (10, 1, 0)
        child.add_to("Kids")
        assert weft.members("Kids") == [child]
        child.remove_from("Kids")
        assert weft.members("Kids") == []
        mover = weft.spawn("Mover")
        mover.turn_toward((-5, 0))
        assert mover.facing == (-1, 0)
        child.destroy()
        assert child
        yield
        assert not child and weft.find("Child") is None)"),
              "done");
}

TEST(Module, AStaleEntityRaisesEvenWhenItsSlotIsUsedAgain) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        old = weft.spawn("Thing", Count=1)
        holder = weft.spawn("Camera", Follow=old)
        assert old.Count == 1
        old.destroy()
        yield
        new = weft.spawn("Thing", Count=2)
        for use in (lambda: old.Count, lambda: old["Count"], lambda: setattr(old, "Count", 3), lambda: old.name,
                    lambda: old.send("Hello"), lambda: setattr(new, "Parent", old), lambda: new.set_parent(old)):
            raises(weft.StaleEntityError, "has been destroyed", use)
        old.destroy()
        yield
        assert new.Count == 2 and old != new and holder.Follow is None and repr(old) == "<Entity that is gone>")"),
              "done");
}

TEST(Module, AnotherThreadIsRefused) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor() as pool:
            raises(weft.Error, "only the thread that runs the game", pool.submit(lambda: me.Count).result))"),
              "done");
}

TEST(Module, ReadsAssetsByUrn) {
    ScriptGame rig;
    rig.folder.write("deep/Story.txt", std::string("\xFF\xFEh\0i\0\r\0\n\0", 10));
    EXPECT_EQ(rig.run(R"(
        assert weft.assets.read_text("urn:Story") == "hi\n" and len(weft.assets.read_bytes("urn:Story")) == 10
        script = weft.assets.find("urn:python-behavior:Probe")
        assert (script.name, script.urn, script.tags[0]) == ("Probe", "urn:python-behavior:Probe", "script")
        assert [each.name for each in weft.assets.find_all("urn:flat-model")] == ["Probe", "Thing"]
        assert weft.assets.find_all("urn:image") == []
        raises(weft.Error, "did you mean urn:flat-model:Thing", weft.assets.find, "urn:flat-model:Thng")
        raises(ValueError, "no URN", weft.assets.find_all, "Story.txt"))"),
              "done");
}

TEST(Module, AsksForActionsAndDevices) {
    ScriptGame rig;
    rig.folder.write("Keys.actionmap", kJumpMap);
    EXPECT_EQ(rig.run(R"(
        from weft import input
        keys = input.activate("urn:Keys")
        yield 2
        assert input.pressed("JUMP") and input.just_pressed("JUMP") and input.value("JUMP") == (1, 0)
        assert input.is_down("KEY_SPACE") and input.prompt("JUMP") == "Space"
        assert (input.pointer(), input.typed(), input.axis("GP_AXIS_LEFT_X")) == ((30, 40), "hi", 0.5)
        yield
        assert input.just_released("JUMP") and not input.pressed("JUMP")
        raises(weft.Error, "did you mean JUMP", input.pressed, "JUMO")
        raises(weft.Error, "KEY_SPACE", input.is_down, "KEY_SPAEC")
        keys.cancel()
        input.assign(1, 0)
        input.allow_joining(2)
        joined = []
        weft.bus.subscribe("weft.PlayerJoined", lambda message: joined.append((message.player, message.device)))
        yield 3
        assert input.is_down("KEY_SPACE") and not input.pressed("JUMP") and joined == [(2, 3)], joined)",
                      "2 down KEY_SPACE\n2 move 30 40\n2 text \"hi\"\n2 axis GP_AXIS_LEFT_X 0.5\n3 up KEY_SPACE\n"
                      "5 down KEY_SPACE\n5 down GP_BUTTON_START pad=3"),
              "done");
}

TEST(Module, LabelsFollowTheKeyboardsLayout) {
    ScriptGame rig;
    rig.folder.write("Keys.actionmap", "<Map><Event EventName='UP'><Action Semantic='PLACE_W'/></Event></Map>");
    EXPECT_EQ(rig.run(R"(
        from weft import input
        changes, downs, presses = [], [], []
        weft.bus.subscribe("weft.BindingsChanged", changes.append)
        weft.bus.subscribe("weft.KeyDown", downs.append)
        weft.bus.subscribe("weft.ControlCaptured", presses.append)
        assert input.prompt("UP") == "W"
        yield lambda: input.pressed("UP")
        assert len(changes) == 1 and input.prompt("UP") == "Z" and input.Bindings("urn:Keys").labels("UP") == ["Z"]
        assert (downs[0].key, downs[0].place) == ("KEY_Z", "PLACE_W") and input.is_down("PLACE_W")
        assert input.label("CTRL+PLACE_A") == "Ctrl+Q" and input.label("PLACE_W,PLACE_S,PLACE_A,PLACE_D") == "Z S Q D"
        assert (input.key_at("PLACE_W"), input.place_of("KEY_M"), input.key_at("PLACE_ISO")) == (
            "KEY_Z", "PLACE_SEMICOLON", None)
        input.start_capture()
        yield lambda: presses
        assert (presses[0].control, presses[0].label, presses[0].place) == ("PLACE_A", "Ф", "PLACE_A")
        assert input.prompt("UP") == "Ц")",
                      "2 layout AZERTY\n3 down PLACE_W\n8 layout Russian\n9 down PLACE_A", {"Input.Maps=urn:Keys"}),
              "done");
}

TEST(Module, RebindsAnActionToACapturedPress) {
    ScriptGame rig;
    rig.folder.write("Keys.actionmap", kJumpMap);
    EXPECT_EQ(rig.run(R"(
        from weft import input
        keys, presses = input.Bindings("urn:Keys"), []
        weft.bus.subscribe("weft.ControlCaptured", presses.append)
        input.start_capture()
        yield lambda: presses
        assert (presses[0].control, presses[0].label, presses[0].device) == ("KEY_J", "J", 0)
        assert keys.actions == ["JUMP"] and keys.conflicts("JUMP", "KEY_SPACE", 1) == [("JUMP", 0, 0)]
        keys.bind("JUMP", presses[0].control)
        keys.bind("JUMP", "CTRL+KEY_K", 1)
        assert keys.labels("JUMP") == ["J", "Ctrl+K"] and "KEY_J" in weft.store.read_text("Bindings.xml")
        input.start_capture()
        input.cancel_capture()
        yield lambda: input.pressed("JUMP")
        assert keys.bind_or_swap("JUMP", "KEY_J", 1) and keys.labels("JUMP") == ["Ctrl+K", "J"]
        keys.unbind("JUMP")
        assert keys.labels("JUMP") == ["J"]
        keys.reset()
        assert keys.labels("JUMP") == ["Space"]
        raises(weft.Error, "KEY_SPACE", keys.bind, "JUMP", "KEY_SPAEC")
        raises(weft.Error, "did you mean JUMP", keys.labels, "JUMO")
        input.assign(1, 2)
        assert input.devices_of(1) == [2]
        input.leave(1)
        assert input.devices_of(1) == [])",
                      "2 down KEY_J\n3 up KEY_J\n6 down KEY_J", {"Input.Maps=urn:Keys"}),
              "done");
}

TEST(Module, QueriesCollisions) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        from weft import collision
        near = weft.spawn("Collider", ColliderSize=(10, 10), Position=(20, 0), Group="foe")
        far = weft.spawn("Collider", ColliderSize=(10, 10), Position=(50, 0))
        wall = collision.add_static([(80, -9), (90, -9), (90, 9), (80, 9)], name="Wall")
        assert collision.at((21, 1)) == [near] and collision.at((0, 0)) == []
        assert collision.in_circle((35, 0), 11) == collision.in_box((35, 0), (22, 2)) == [near, far]
        assert collision.in_circle((35, 0), 11, groups="foe") == [near]
        assert collision.in_circle((35, 0), 11, exclude=near) == [far]
        hit = collision.raycast((0, 0), (100, 0))
        assert (hit.entity, hit.point.distance_to((15, 0)) < 1e-3, hit.normal) == (near, True, (-1, 0))
        hit = collision.raycast((0, 0), (100, 0), only_solids=True)
        assert (hit.entity, hit.name, round(hit.fraction, 3)) == (None, "Wall", 0.8)
        assert collision.is_blocked((85, 0)) and collision.is_blocked((75, 0), 6) and not collision.is_blocked((20, 0))
        wall.cancel()
        far.Position = (50, 99)
        collision.refresh()
        assert collision.raycast((40, 0), (100, 0)) is None)"),
              "done");
}

TEST(Module, ReachesCamerasAndText) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        from weft import camera
        assert camera.current() is None and camera.view_size() == (200, 100)
        eye = weft.spawn("Camera", Position=(1000, 0), Zoom=2)
        assert camera.current() == eye
        assert camera.to_world((200, 50)) == (1050, 0) and camera.to_view((1000, 25)) == (100, 100)
        assert camera.clamp_to_zone(me, 1) and 950 <= me.Position.x < 950.01 and me.Position.y == 0
        label = weft.spawn("Text", Text="Hi", FontSize=20)
        short = label.text_size.x
        label.Text = "Hi there"
        assert 0 < short < label.text_size.x)",
                      "", {"Game.ViewSize=200, 100"}),
              "done");
}

TEST(Module, WhatIsDrawnShowsUntilTheNextStep) {
    ScriptGame rig;
    rig.behavior("Pen", R"(
        def on_step(self, seconds):
            if weft.step() == 0:
                weft.draw.box((-80, 0), (10, 10), color=(1, 0, 0))
                weft.draw.circle((-40, 0), 5, color=(0, 1, 0))
                weft.draw.line((0, -9), (0, 9), color=(0, 0, 1), width=6)
                weft.draw.polygon([(-70, -9), (-50, -9), (-60, 9)], anchor="right")
                weft.draw.text("I", (80, 0), color=(1, 1, 0), size=90, align="center")
                raises(ValueError, "top_left", weft.draw.box, (0, 0), (1, 1), anchor="up"))");
    rig.place({"Pen"});
    HeadlessGame& game = rig.start({"Game.ViewSize=200, 100", "Window.Size=200, 100", "Graphics.Background=0, 0, 0"});
    const auto colorsInView = [&game] {
        const Bitmap view = game.service<Graphics>().screenshot();
        std::string colors;
        for (const int x : {20, 60, 100, 140, 180}) {
            const auto texel = view.at(x, 50);
            colors += fmt::format("{:d}{:d}{:d} ", texel.r > 127, texel.g > 127, texel.b > 127);
        }
        return colors;
    };
    game.step();
    EXPECT_EQ(colorsInView(), "100 010 001 111 110 ");
    game.step();
    EXPECT_EQ(colorsInView(), "000 000 000 000 000 ");
    EXPECT_EQ(rig.faults(), "");
}

TEST(Module, ReadsSettingsAndKeepsThePlayersFiles) {
    ScriptGame rig;
    rig.folder.write("ConfigCommon.ini", "[My]\nLives = 9\nHard = true\nTag = a\nTag = b\n");
    EXPECT_EQ(rig.run(R"(
        from weft import config, store
        assert config.get("My.Lives") == "3" and config.get("My.Lives", 0) == 3 and config.get("My.None", 1.5) == 1.5
        assert config.get("My.Hard", False) is True and config.get("Game.ViewSize", (0, 0)) == (200, 100)
        assert config.get_all("My.Tag") == ["a", "b"]
        raises(weft.Error, "My.Tag must be a whole number", config.get, "My.Tag", 0)
        raises(weft.Error, "My.None", config.get, "My.None")
        config.set("My.Lives", 4)
        config.save("My.Volume", 0.5)
        assert config.get("My.Lives", 0) == 4 and "Volume = 0.5" in store.read_text("Config.ini")
        store.write("saves/a", b"\0\xff")
        store.write("b", "é")
        assert (store.read_bytes("saves/a"), store.read_text("b"), store.read_text("c")) == (b"\0\xff", "é", None)
        assert store.remove("b") and store.names() == ["Config.ini", "saves/a"]
        raises(weft.Error, "../out", store.write, "../out", ""))",
                      "", {"My.Lives=3", "Game.ViewSize=200, 100"}),
              "done");
}

TEST(Module, LoadsSavesAndSwitchesWorlds) {
    ScriptGame rig;
    rig.behavior("Boss", R"(
        def on_create(self):
            hud = weft.load_world("urn:emergent-world:Next")
            note(weft.find("Flag").world == hud, weft.spawn("Thing", world=hud).world == hud)
            weft.unload_world(hud)
            yield
            note(weft.find("Flag"))
            weft.switch_world("urn:emergent-world:Next")
        def on_destroy(self):
            weft.find("Flag").Count = 5
            weft.save_world("one.xblock")
            weft.find("Flag").Count = 6
            weft.restore_world("one.xblock")
            weft.pause()
            note(weft.is_paused())
            weft.quit(3))");
    rig.level("Next", "<entity modelName='Thing' name='Flag'/>");
    rig.place({"Boss"});
    HeadlessGame& game = rig.start();
    EXPECT_EQ(game.step(50), 3);
    EXPECT_EQ(rig.notes(), "True True;None;True;");
    EXPECT_EQ(game.world().entities().size(), 1);
    EXPECT_EQ(game.get<std::int32_t>("Flag", "Count"), 5);
    EXPECT_EQ(rig.faults(), "");
}

TEST(Module, MathHasTheBitsOfTheEnginesExactFunctions) {
    ScriptGame rig;
    const double sum = exact::sin(Angle::degrees(33.3)) + exact::cos(Angle::degrees(1e5)) + exact::exp(1.7) +
                       exact::log(9.1) + exact::pow(1.1, 7.3) + exact::atan2(2, -3).inDegrees();
    EXPECT_EQ(rig.run(fmt::format(R"(
        from weft import math as m
        assert m.sin(33.3) + m.cos(1e5) + m.exp(1.7) + m.log(9.1) + m.pow(1.1, 7.3) + m.atan2(2, -3) == {}
        assert (m.sin(180), m.cos(90), m.asin(1), m.acos(-1), round(m.tan(45), 12)) == (0, 0, 90, 180, 1)
        assert (m.sqrt(9), m.hypot(3, 4), m.wrap_angle(270), m.clamp(5, 0, 2), m.lerp(2, 4, 0.25)) == (3, 5, -90, 2, 2.5)
        assert list(range(m.clamp(5, 0, 2))) == [0, 1] and m.clamp(-0.5, 0.25, 1) == 0.25
        for function, x in ((m.log, 0), (m.sqrt, -1), (m.asin, 2), (m.sin, float("inf"))):
            raises(ValueError, "domain", function, x))",
                                  sum)),
              "done");
}

TEST(Module, AgreesWithItsStubs) {
    ScriptGame rig;
    EXPECT_EQ(rig.run("import runpy\n"
                      "compare = runpy.run_path('" WEFT_SOURCE_FOLDER "/tests/services/script/stub_comparison.py')\n"
                      "differences = compare['differences'](weft, '" WEFT_SOURCE_FOLDER
                      "/services/script/stubs/weft')\n"
                      "assert not differences, differences"),
              "done");
}

TEST(Module, AValueThatAModelOrASettingDoesNotAllowRaises) {
    ScriptGame rig;
    rig.model("Lamp", "<mixin name='Sprite'/><property name='Watts' type='SInt32' value='1' min='1'/>");
    EXPECT_EQ(rig.run(R"(
        lamp = weft.spawn("Lamp")
        for name, value in ("Tint", (2, 1, 1)), ("ClipSpeed", -1.0), ("Blend", "overlay"), ("Watts", 0):
            before = lamp[name]
            raises(weft.Error, name, setattr, lamp, name, value)
            raises(weft.Error, name, lamp.__setitem__, name, value)
            raises(weft.Error, name, weft.spawn, "Lamp", **{name: value})
            assert lamp[name] == before
        lamp.Tint, lamp.ClipSpeed, lamp.Blend, lamp.Watts = (1, 1, 1, -0.5), 2.0, "add", 3
        assert (lamp.Tint[3], lamp.ClipSpeed, lamp.Blend, lamp.Watts) == (-0.5, 2, "add", 3)
        raises(weft.Error, "did you mean Volume.Music?", weft.config.set, "Volume.Musci", 0.5)
        raises(weft.Error, "only when the game starts", weft.config.set, "Game.StepRate", 10))"),
              "done");
}

} // namespace weft::testing
