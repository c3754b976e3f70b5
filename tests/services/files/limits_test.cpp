// Past a limit, `weft` names the file and the limit. It runs with 1 GB of memory, which most of these files would
// exhaust if it built first and counted afterwards.
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/image.hpp>
#include <weft/particles/particles.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/weft_command.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include <filesystem>

namespace weft::testing {
namespace {

using ::testing::HasSubstr;

/// A sanitizer reserves terabytes of addresses.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kCapsMemory = false;
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
constexpr bool kCapsMemory = false;
#else
constexpr bool kCapsMemory = true;
#endif
#else
constexpr bool kCapsMemory = true;
#endif

std::string repeated(std::string_view piece, std::size_t count) {
    std::string text(count > 0 ? piece : "");
    while (text.size() < piece.size() * count) {
        text.append(text, 0, piece.size() * count - text.size());
    }
    return text;
}

/// `pattern` for each number below `count`, where `{0}` is that number and `{1}` the next.
std::string numbered(std::string_view pattern, int count) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        text += fmt::format(fmt::runtime(pattern), number, number + 1);
    }
    return text;
}

std::string lowFirst(std::uint64_t number, unsigned size) {
    std::string bytes;
    for (unsigned byte = 0; byte < size; ++byte) {
        bytes += static_cast<char>(number >> (8 * byte));
    }
    return bytes;
}

std::string highFirst(std::uint64_t number, unsigned size = 4) {
    const std::string bytes = lowFirst(number, size);
    return {bytes.rbegin(), bytes.rend()};
}

/// An unfinished zlib stream of this many megabytes of zeros. After a full flush, each megabyte packs alike.
std::string packedZeros(std::size_t megabytes) {
    std::string zeros(std::size_t{1} << 20U, '\0');
    std::string packed(4096, '\0');
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(zeros.data()),
                    .avail_in = static_cast<uInt>(zeros.size()),
                    .next_out = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit(&stream, Z_BEST_COMPRESSION);
    deflate(&stream, Z_FULL_FLUSH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed.substr(0, 2) + repeated(packed.substr(2), megabytes);
}

std::string pngOf(std::uint32_t side, const std::string& data) {
    const auto chunk = [](const char* type, const std::string& content) {
        const std::string named = type + content;
        return highFirst(content.size()) + named +
               highFirst(crc32(0, reinterpret_cast<const Bytef*>(named.data()), static_cast<uInt>(named.size())));
    };
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR", highFirst(side) + highFirst(side) + "\x08\x06" + lowFirst(0, 3)) +
           chunk("IDAT", data) + chunk("IEND", "");
}

/// A zip's directory, whose entries each claim this size.
std::string zipOf(unsigned count, std::uint32_t size) {
    std::string directory;
    for (unsigned entry = 0; entry < count; ++entry) {
        const std::string name = fmt::format("{}.png", entry);
        directory += "PK\1\2" + lowFirst(20, 2) + lowFirst(20, 4) + lowFirst(8, 2) + lowFirst(0, 8) + lowFirst(1, 4) +
                     lowFirst(size, 4) + lowFirst(name.size(), 2) + std::string(16, '\0') + name;
    }
    return directory + "PK\5\6" + lowFirst(0, 4) + lowFirst(count, 2) + lowFirst(count, 2) +
           lowFirst(directory.size(), 4) + lowFirst(0, 6);
}

class Limits : public ::testing::Test {
protected:
    Limits() { folder.write("Config.ini", "[Game]\nThreads = 1\n"); }

    [[nodiscard]] Outcome runCapped(std::vector<std::string> arguments) const {
        Command command = weftCommand(folder.path(), std::move(arguments));
        if (kCapsMemory) {
            command.arguments.insert(command.arguments.begin(),
                                     {"/bin/sh", "-c", R"(ulimit -v 1048576 && exec "$@")", "sh"});
        }
        return run(command);
    }

    /// What a command that must fail prints.
    [[nodiscard]] std::string refusalOf(std::vector<std::string> arguments) const {
        const Outcome outcome = runCapped(std::move(arguments));
        EXPECT_EQ(outcome.status, 1) << outcome.err;
        return outcome.err;
    }

    [[nodiscard]] std::string refusalOfFile(const std::string& name, std::string_view bytes) const {
        folder.write(name, bytes);
        const Registration remove([&] { std::filesystem::remove(folder.path(name)); });
        return refusalOf({"show", name});
    }

    [[nodiscard]] std::string refusalOfWorld(const std::string& entities) const {
        folder.write("Big.xblock", "<game>" + entities + "</game>");
        return refusalOf({"run", "--headless", "--steps", "1", "--world", "urn:Big"});
    }

    TemporaryFolder folder;
};

TEST_F(Limits, AFileIsMeasuredBeforeItIsDecoded) {
    for (const auto& [name, megabytes, message] :
         {std::tuple("a.png", 5000U, "a.png: error: this file is larger than the limit of 256 MB"),
          {"a.xblock", 129U, "a.xblock: error: this file is larger than the limit of 128 MB for text"}}) {
        folder.write(name, "");
        std::filesystem::resize_file(folder.path(name), std::uintmax_t{megabytes} << 20U);
        EXPECT_THAT(refusalOf({"show", name}), HasSubstr(message));
        std::filesystem::remove(folder.path(name));
    }
    EXPECT_THAT(refusalOf({"run", "--headless", "--input", "/dev/zero"}), HasSubstr("larger than the limit"));
#if WEFT_HAS_PYTHON
    EXPECT_THAT(refusalOfFile("a.py", repeated("x = [1]\n", 1'000'000)),
                HasSubstr("a.py: error: this script is larger than the limit of 2 MB"));
#endif
}

TEST_F(Limits, ThePartsOfATextFileAreCountedBeforeTheyAreBuilt) {
    EXPECT_THAT(refusalOfFile("a.xblock", "<game>\n" + repeated("<a/>", 6'000'000) + "</game>"),
                HasSubstr("a.xblock:2: error: this file has more than the limit of 2000000 elements"));
    EXPECT_THAT(refusalOfFile("a.flat", "<model>" + repeated("<a" + numbered(" a{0}=''", 10) + "/>", 400'001)),
                HasSubstr("a.flat:1: error: this file has more than the limit of 4000000 attributes"));
    EXPECT_THAT(refusalOfFile("a.steering", "\n<Steering" + numbered(" a{0} = '>'", 257) + "/>"),
                HasSubstr("a.steering:2: error: this element has more than the limit of 256 attributes"));
    EXPECT_THAT(refusalOfFile("a.sheet", "<Sheet><Clip Frames='" + repeated("1,", 600'000) + "'/></Sheet>"),
                HasSubstr("a.sheet:1: error: this element has more than the limit of 1 MB in one attribute"));
    EXPECT_THAT(refusalOfFile("a.steering", "<Steering>" + repeated("\n<Desire Type='Wander'/>", 257) + "</Steering>"),
                HasSubstr("a.steering:258: error: this file has more than the limit of 256 desires and modules"));
    EXPECT_THAT(refusalOfFile("a.json", "[" + repeated("0,", 10'000'000) + "0]"),
                HasSubstr("a.json:1: error: this file has more than the limit of 2000000 values"));
    EXPECT_THAT(refusalOfFile("a.nt", repeated("<><><>\n", 4'000'001)),
                HasSubstr("a.nt: error: this file has more than the limit of 4000000 lines"));
    folder.write("Config.ini", repeated("a=1\n", 4'000'000));
    EXPECT_THAT(refusalOf({"config"}),
                HasSubstr("Config.ini: error: this file has more than the limit of 100000 lines"));
}

TEST_F(Limits, NestingEndsBeforeTheStackDoes) {
    EXPECT_THAT(refusalOfFile("a.xblock", repeated("<game>", 100'000)), HasSubstr("deeper than the limit of 98"));
    EXPECT_THAT(refusalOfFile("a.json", repeated("[", 100'000)), HasSubstr("nest more than 100 deep"));
}

TEST_F(Limits, MixinsAndSubtreesThatDoubleAtEachLevelAreNeverExpanded) {
    for (int level = 0; level < 70; ++level) {
        folder.write(fmt::format("M{}.flat", level),
                     fmt::format("<model><mixin name='M{0}'/><mixin name='M{0}'/></model>", level + 1));
    }
    folder.write("M70.flat", "<model/>");
    EXPECT_THAT(refusalOfWorld("<entity modelName='M0'/>"), HasSubstr("the mixins of M0 nest more than 64 deep"));
    folder.write("a.btree", "<root BTCPP_format='4' main_tree_to_execute='T0'>" +
                                numbered("<BehaviorTree ID='T{0}'><Sequence><SubTree ID='T{1}'/><SubTree ID='T{1}'/>"
                                         "</Sequence></BehaviorTree>",
                                         60) +
                                "<BehaviorTree ID='T60'><AlwaysSuccess/></BehaviorTree></root>");
    EXPECT_THAT(refusalOfWorld("<entity modelName='Thinker'><property name='Tree' value='urn:a'/></entity>"),
                HasSubstr("the tree T0 has more than 65535 nodes"));
}

TEST_F(Limits, AnImageIsNeverUnpackedPastItsSize) {
    EXPECT_THAT(refusalOfFile("a.png", pngOf(100'000, packedZeros(1))),
                HasSubstr("a.png: error: the image is 100000 by 100000 texels, and a side can be 8192 at most"));
    EXPECT_THAT(refusalOfFile("a.png", pngOf(1, packedZeros(2000))),
                HasSubstr("a.png: error: the image is damaged: it unpacks to more than its 1 by 1 texels"));
}

TEST_F(Limits, FramesAndTilesCannotMultiplyAnImage) {
    EXPECT_THAT(refusalOfFile("a.sheet", "<Sheet Image='urn:a' CellSize='1, 1'>" +
                                             numbered("\n<Clip Name='c{0}' Frames='0-65535'/>", 5000) + "</Sheet>"),
                HasSubstr("a.sheet:17: error: the clips together have more than the limit of 1000000 frames"));
    folder.write("a.png", Bitmap::filled(512, 512).png());
    folder.write("a.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1'>" +
                              numbered("<tile id='{0}' width='500' height='500'><image source='a.png'/></tile>", 2000) +
                              "</tileset></map>");
    EXPECT_THAT(refusalOf({"check"}), HasSubstr("a.tmx:1: error: the tiles have more texels than two of the largest"));
}

TEST_F(Limits, AMapsLayersAreAddedUpBeforeAnyIsDecoded) {
    EXPECT_EQ(refusalOfFile("a.tmx",
                            "<map width='8192' height='8192' tilewidth='8' tileheight='8'>" +
                                repeated("\n<layer><data encoding='base64' compression='zlib'>?</data></layer>", 50) +
                                "</map>"),
              "a.tmx:4: error: the map's layers together have more than the limit of 134217728 cells\n");
}

TEST_F(Limits, APacksEntriesAreAddedUpBeforeAnyIsRead) {
    folder.write("mod.zip", zipOf(1000, 255U << 20U));
    EXPECT_THAT(refusalOf({"check", "--set", "AssetWeb.Path=mod.zip"}),
                HasSubstr("this pack unpacks to 255000 MB, and the limit is 1024 MB or 100 times its size"));
}

TEST_F(Limits, ASoundCannotClaimDays) {
    // A FLAC file's header: 48 kHz, mono, 16 bits and 2^35 samples.
    const std::string header = "fLaC\x80" + highFirst(34, 3) + highFirst(4096, 2) + highFirst(4096, 2) +
                               lowFirst(0, 6) + highFirst(48'000ULL << 44U | 15ULL << 36U | 1ULL << 35U, 8) +
                               std::string(16, '\0');
    EXPECT_THAT(refusalOfFile("a.flac", header),
                HasSubstr("34359738368 samples a channel, and the limit is 536870912"));
}

TEST_F(Limits, EntitiesAndTheirValuesAreAddedUpBeforeAnyIsMade) {
    EXPECT_THAT(refusalOfWorld(repeated("<entity modelName='Sprite'/>", 1'900'000)),
                HasSubstr("Big.xblock: error: this file has more than the limit of 1048576 <entity> elements"));
    EXPECT_THAT(refusalOfFile("a.tmx", "<map><objectgroup>" + repeated("<object x='1'/>", 1'900'000)),
                HasSubstr("a.tmx: error: this file has more than the limit of 1048576 <object> elements"));
    folder.write("Book.flat",
                 "<model><property name='Text' type='String' value='" + repeated("a", 1U << 20U) + "'/></model>");
    EXPECT_THAT(refusalOfWorld(repeated("<entity modelName='Book'/>", 2000)),
                HasSubstr("Big.xblock: error: the values of 2000 entities would take more than the limit of 512 MB"));
    EXPECT_THAT(refusalOf({"check"}), HasSubstr("Big.xblock: error: the values of 2000 entities would take more"));
}

TEST_F(Limits, TheReferencesOfAWorldThatIsTooLargeAreNotFollowed) {
    folder.write("Knot.flat",
                 "<model>" + numbered("<property name='P{0}' type='EntityRef' value='Nobody'/>", 10'000) + "</model>");
    const auto onlyTheLimit =
        ::testing::AllOf(HasSubstr("more than the limit of 512 MB"), ::testing::Not(HasSubstr("no such entity")));
    EXPECT_THAT(refusalOfWorld(repeated("<entity modelName='Knot'/>", 20'000)), onlyTheLimit);
    EXPECT_THAT(refusalOf({"check"}), onlyTheLimit);
}

TEST_F(Limits, DifferentPropertiesAreCountedBeforeAnyGetsAPage) {
    const std::string message = "there would be more than the limit of 16384 different properties";
    folder.write("Wide.flat", "<model>" + numbered("<property name='P{0}' type='String'/>", 80'000) + "</model>");
    EXPECT_THAT(refusalOfWorld("<entity modelName='Wide'/>"), HasSubstr("Big.xblock: error: " + message));
    EXPECT_THAT(
        refusalOfWorld(numbered(
            "<entity modelName='Extensible'><property name='P{0}' type='Boolean' value='1'/></entity>", 16'385)),
        HasSubstr("Big.xblock: error: " + message));
    EXPECT_THAT(refusalOf({"check"}), HasSubstr("Big.xblock: error: " + message));

    folder.write("Wide.flat", "<model>" + numbered("<property name='P{0}' type='Boolean'/>", 10'000) + "</model>");
    folder.write("Other.flat", "<model>" + numbered("<property name='Q{0}' type='Boolean'/>", 10'000) + "</model>");
    HeadlessGame game(GameOptions{.folder = folder.path(), .sink = {}});
    game.world().spawn("Wide");
    EXPECT_THAT(errorOf([&] { game.world().spawn("Other"); }), HasSubstr(message));
    game.world().spawn("Wide");
    game.world().spawn("Sprite");
    EXPECT_EQ(game.world().entities().size(), 3U);
}

TEST_F(Limits, ManySetsTakeMemoryOnlyForTheirMembers) {
    // A mask for each would take a bit for each entity before its member, which is 1.2 GB in all.
    folder.write("Empty.flat", "<model/>");
    folder.write("Big.xblock", "<game>" + numbered("<entity modelName='Empty' name='e{0}'/>", 100'000) +
                                   numbered("<entitySet name='s{0}'><member entity='e99999'/></entitySet>", 100'000) +
                                   "</game>");
    EXPECT_EQ(runCapped({"run", "--headless", "--steps", "1", "--world", "urn:Big"}).status, 0);
}

TEST_F(Limits, AnEntityThatGoesGivesItsRoomBack) {
    folder.write("Book.flat",
                 "<model><property name='Text' type='String' value='" + repeated("a", 1U << 20U) + "'/></model>");
    HeadlessGame game(GameOptions{.folder = folder.path(), .sink = {}});
    // With a short text of their own they are counted, but take no room in this test.
    const auto spawn = [&game] { return game.world().spawn("Book", {{"Text", std::string()}}); };
    Entity last;
    for (int count = 0; count < 511; ++count) {
        last = spawn();
    }
    EXPECT_THAT(errorOf(spawn), HasSubstr("the values of 512 entities would take more than the limit of 512 MB"));
    EXPECT_EQ(game.world().entities().size(), 511U);
    game.world().destroy(last);
    game.step();
    EXPECT_EQ(errorOf(spawn), "");
}

TEST_F(Limits, AWorldThatCouldNotBeReadAgainIsNotSaved) {
    HeadlessGame game(folder.path());
    const Entity sign = game.world().spawn("Text");
    game.world().save("a.xblock");
    // Each is written as &quot;.
    game.world().set(sign, "Text", repeated("\"", 22U << 20U));
    EXPECT_THAT(errorOf([&] { game.world().save("a.xblock"); }), HasSubstr("the world is too large to be saved"));
    EXPECT_EQ(errorOf([&] { game.world().restore("a.xblock"); }), "");
}

TEST_F(Limits, AgentsFromCodeAndParticlesHaveOneTotalEach) {
    HeadlessGame game(GameOptions{.folder = folder.path(), .sink = {}});
    World& world = game.world();
    const Entity small = world.spawn("AgentGroup", {{"Count", 10}});
    game.step();
    const Entity large = world.spawn("AgentGroup", {{"Count", 9'999'991}});
    game.step();
    Crowd& crowd = game.service<Crowd>();
    EXPECT_THAT(game.faults(), HasSubstr("at most 10000000 agents, not 10000001"));
    EXPECT_EQ(crowd.group(small).agents().size(), 10U);
    EXPECT_EQ(crowd.group(large).agents().size(), 0U);
    world.set(large, "Count", 5);
    game.step();
    EXPECT_EQ(crowd.group(large).agents().size(), 5U);
    EXPECT_THAT(errorOf([&] { crowd.group(large).spawn(9'999'986); }),
                HasSubstr("9999986 more were asked for beside 15"));

    for (int count = 0; count < 5; ++count) {
        world.spawn("Emitter", {{"Burst", 1'000'000}, {"MaxParticles", 1'000'000}});
    }
    game.step();
    EXPECT_EQ(game.service<Particles>().count(), 4'000'000U);
}

TEST_F(Limits, GroupsAreAddedUpBeforeAnyMakesAnAgent) {
    EXPECT_THAT(
        refusalOfWorld(repeated("\n<entity modelName='AgentGroup'><property name='Count' value='1e7'/></entity>", 20)),
        HasSubstr("Big.xblock:2: error: all groups together hold at most 10000000 agents, not 200000000"));
    folder.write("Full.xblock",
                 "<game><entity modelName='AgentGroup'><property name='Count' value='1e7'/></entity></game>");
    const std::string checked = refusalOf({"check"});
    EXPECT_THAT(checked,
                HasSubstr("Big.xblock:3: error: all groups together hold at most 10000000 agents, not 20000000\n"));
    EXPECT_THAT(checked, ::testing::Not(HasSubstr("Full.xblock:")));
}

TEST_F(Limits, NumbersThatAreNoneNegativeOrHugeAreRefusedInFiles) {
    for (const auto& [name, value, message] : {std::tuple("Position", "nan, 0, 0", "Position must be three numbers"),
                                               {"Position", "0, -1e30, 0", "each can be at most 1e9 from 0"},
                                               {"Scale", "inf", "Scale must be a number"},
                                               {"Scale", "1e39", "Scale must be a number"},
                                               {"Count", "-1", "Count must be a whole number from 0"},
                                               {"Count", "1e10", "Count must be a whole number from 0"}}) {
        EXPECT_THAT(refusalOfWorld(fmt::format(
                        "<entity modelName='AgentGroup'><property name='{}' value='{}'/></entity>", name, value)),
                    ::testing::AllOf(HasSubstr("Big.xblock:1: error: "), HasSubstr(message)));
    }
}

TEST_F(Limits, AndInSettingsAndInput) {
    for (const std::string setting :
         {"Game.StepRate=nan", "Game.StepRate=inf", "Game.Threads=-1", "Game.ViewSize=1e30, 1", "Audio.Volume=nan"}) {
        EXPECT_THAT(refusalOf({"run", "--headless", "--steps", "1", "--set", setting}),
                    HasSubstr("--set: error: " + setting.substr(0, setting.find('=')) + " must be"));
    }
    folder.write("a.input", "0 move nan 0\n-1 blur\n0 move 0 1e30\n0 wheel -1e30\n0 wheel inf\n");
    EXPECT_THAT(split(refusalOf({"run", "--headless", "--steps", "1", "--input", "a.input"}), "\n"),
                ::testing::ElementsAre(HasSubstr(":1: error: x must be a number"),
                                       HasSubstr(":2: error: the step must"), HasSubstr("more than 1e9 from 0"),
                                       HasSubstr("more than 1e9 from 0"), HasSubstr(":5: error: the number of notches"),
                                       HasSubstr("was not started")));
}

TEST_F(Limits, AndInCodeWhereTheOldValueStays) {
    HeadlessGame game(folder.path());
    World& world = game.world();
    const Entity sprite = world.spawn("Sprite", {{"Position", Vec3(1e9F, -1e9F, 0)}}, {.name = "Far"});
    const std::uint64_t hash = game.host().stateHash();
    for (const NamedValue& bad : std::vector<NamedValue>{{"Position", Vec3(0, 0, NAN)},
                                                         {"Position", Vec2(2e9F, 0)},
                                                         {"Size", Vec2(0, -INFINITY)},
                                                         {"Scale", NAN},
                                                         {"ClipTime", double{INFINITY}},
                                                         {"Tint", ColorA{1, 1, 1, NAN}},
                                                         {"Frame", -1}}) {
        EXPECT_THAT(errorOf([&] { world.set(sprite, bad.name, bad.value); }), HasSubstr(bad.name));
        EXPECT_THAT(errorOf([&] { world.spawn("Sprite", {bad}); }), HasSubstr(bad.name));
    }
    EXPECT_THAT(errorOf([&] { world.teleport(sprite, Vec3(NAN)); }), HasSubstr("Position must be finite"));
    EXPECT_EQ(game.host().stateHash(), hash);
}

#if WEFT_HAS_PYTHON
TEST_F(Limits, AndInScripts) {
    folder.write("Thing.flat", "<model><mixin name='Sprite'/><behavior name='Trial'/></model>");
    folder.write("trial.py", R"(import math, weft
class Trial(weft.Behavior):
    def on_create(self) -> None:
        for name, value in [("Position", (2e9, 0)), ("Position", weft.Vec3(0, 0, -2e9)), ("Size", (math.nan, 0)),
                            ("ClipTime", math.inf), ("Scale", -math.inf), ("Frame", -1)] * 2:
            try:
                setattr(self.entity, name, value)
            except ValueError:
                self.entity.Layer += 1
)");
    HeadlessGame game(folder.path());
    game.world().spawn("Thing", {}, {.name = "Thing"});
    game.step();
    EXPECT_EQ(game.get<std::int32_t>("Thing", "Layer"), 12);
}
#endif

} // namespace
} // namespace weft::testing
