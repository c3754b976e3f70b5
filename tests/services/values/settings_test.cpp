#include "whole_game.hpp"

namespace weft::testing {

struct RunningSettings : WholeGame {
    [[nodiscard]] Config& config() { return game->host().context().config(); }
    [[nodiscard]] std::string faultOfSet(const std::string& name, const std::string& text) {
        return errorOf([&] { config().set(name, text); });
    }
};

TEST_F(RunningSettings, OnlyThoseThatTheManualSaysCanChangeAreNotFixed) {
    start();
    std::vector<std::string> changeable = config().names();
    std::erase_if(changeable, [this](const std::string& name) { return config().isFixed(name); });
    EXPECT_THAT(changeable,
                ElementsAre("Audio.Enabled", "Audio.MaxVoices", "Audio.PanWidth", "Audio.Reach", "Audio.Volume",
                            "Collision.Down", "Graphics.Background", "Graphics.PixelArt", "Navigation.CellSize",
                            "Navigation.Cost", "Navigation.ShowsGrid", "Volume.Ambience", "Volume.Effects",
                            "Volume.Interface", "Volume.Music", "Volume.Speech", "Window.Fullscreen",
                            "Window.MaxFrameRate", "Window.Size", "Window.Title", "Window.VSync"));
}

TEST_F(RunningSettings, OneThatIsReadAtTheStartCannotChangeEvenThroughAMacro) {
    folder.write("Config.ini", "[Game]\nStepRate = $(My.Rate)\n[My]\nRate = 50");
    start();
    EXPECT_THAT(faultOfSet("game.steprate", "30"), HasSubstr("game.steprate is read only when the game starts"));
    EXPECT_THAT(faultOfSet("My.Rate", "30"), HasSubstr("My.Rate is read only when the game starts"));
    EXPECT_EQ(faultOfSet("Game.StepRate", "50.0"), "");
    EXPECT_EQ(config().get<double>("Game.StepRate"), 50);
}

TEST_F(RunningSettings, OneThatIsReadAtTheStartCanChangeBeforeEachHostStarts) {
    Game opened(options());
    for (const float rate : {10.F, 20.F}) {
        opened.config().set("Game.StepRate", formatValue(rate));
        Host host(opened);
        host.start();
        EXPECT_EQ(host.context().stepSeconds(), 1 / rate);
    }
}

TEST_F(RunningSettings, OneThatIsReadAtTheStartIsSavedForTheNextRun) {
    const TemporaryFolder player;
    GameOptions kept = options();
    kept.playerFolder = player.path();
    game.emplace(kept).host().context().saveSetting("Game.StepRate", "30");
    EXPECT_THAT(reported(), ElementsAre(HasSubstr("it is saved for the next run")));
    EXPECT_EQ(config().get<double>("Game.StepRate"), 60);
    EXPECT_EQ(game.emplace(kept).host().context().stepSeconds(), 1 / 30.F);
}

TEST_F(RunningSettings, OneThatTheNextRunWouldPassOverIsNotSaved) {
    start();
    const Context& context = game->host().context();
    EXPECT_THAT(errorOf([&] { context.saveSetting("Game.Plugins", "extra"); }), HasSubstr("cannot be saved"));
    EXPECT_THAT(context.store().list(), IsEmpty());
    EXPECT_EQ(errorOf([&] { context.saveSetting("AssetWeb.AllowModScripts", "False"); }), "");
}

TEST_F(RunningSettings, AMisspeltNameIsRefusedAndOneOfTheGamesOwnIsNot) {
    start();
    EXPECT_THAT(faultOfSet("Window.Fulscreen", "True"), EndsWith("did you mean Window.Fullscreen?"));
    EXPECT_THAT(faultOfSet("Windwo.Fullscreen", "True"), EndsWith("did you mean Window.Fullscreen?"));
    EXPECT_THAT(faultOfSet("Fullscreen", "True"), EndsWith("did you mean Window.Fullscreen?"));
    EXPECT_THAT(faultOfSet("Volume.Narrator", "1"), HasSubstr("nothing declares the setting Volume.Narrator"));
    EXPECT_THAT(errorOf([this] { game->host().context().saveSetting("Volume.Musci", "1"); }),
                HasSubstr("Volume.Music"));
    EXPECT_FALSE(config().has("Window.Fulscreen") || config().has("Volume.Musci"));
    EXPECT_EQ(faultOfSet("Farm.Title", "Acres"), "");
    EXPECT_EQ(config().get("Farm.Title"), "Acres");
}

TEST_F(RunningSettings, AColorIsHeldToItsRange) {
    start();
    EXPECT_THAT(faultOfSet("Graphics.Background", "30, 30, 60"), EndsWith("divide them by 255"));
    folder.write("Config.ini", "[Graphics]\nBackground = 0, -1, 0");
    EXPECT_THAT(checked(), ElementsAre(HasSubstr("Config.ini:2: error: Graphics.Background must be from 0 to 1")));
}

} // namespace weft::testing
