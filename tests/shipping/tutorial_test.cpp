// Follows docs/tutorial.md. The paragraph before a block says what to do with it: "Write `FILE`:", or "Add this to
// `FILE`, above `TEXT`:". Any other block is a list of commands.
#include "workshop.hpp"

#include <algorithm>
#include <cmath>

namespace weft::testing {

class Tutorial : public Workshop {
protected:
    void follow(const std::string& page) {
        for (std::size_t start = page.find("\n\n```"); start != std::string::npos;) {
            const std::size_t paragraph = page.rfind("\n\n", start - 1);
            const std::size_t body = page.find('\n', start + 2) + 1;
            const std::size_t end = page.find("\n```\n", body) + 1;
            std::string words = page.substr(paragraph, start - paragraph);
            std::ranges::replace(words, '\n', ' ');
            apply(words, page.substr(body, end - body));
            start = page.find("\n\n```", end);
        }
    }

    void apply(const std::string& words, const std::string& block) {
        const auto quotedAfter = [&words](const std::string& phrase) {
            const std::size_t start = words.find('`', words.rfind(phrase)) + 1;
            return words.substr(start, words.find('`', start) - start);
        };
        if (words.ends_with("`:") && words.find("Add this to `") != std::string::npos) {
            const std::string file = "pond/" + quotedAfter("Add this to `");
            std::string text = home.read(file);
            home.write(file, text.insert(text.rfind(quotedAfter(", above ")), block));
        } else if (words.ends_with("`:") && words.find("Write `") != std::string::npos) {
            home.write("pond/" + quotedAfter("Write `"), block);
        } else {
            // Each window becomes a short run with none, and the builds are not optimised.
            sh(R"sh(if [ -d pond ]; then cd pond; fi
                    eval "$(printf %s "$1" | sed -E 's/^(weft run|dist.play)$/& --headless --steps 9/; s/-B build &&/-B build -DCMAKE_BUILD_TYPE=None;/')")sh",
               {block});
        }
    }

    Json play(const std::string& input, int steps) {
        home.write("keys", input);
        return Json::parse(
            sh("pond/dist/play --headless --user player --input keys --state - --steps " + std::to_string(steps)));
    }

    /// How alike each agent's heading is to its nearest neighbour's, from -1 to 1.
    static double alignmentOf(const Json& group) {
        const auto places = group.at("positions").get<std::vector<std::array<double, 3>>>();
        const auto headings = group.at("headings").get<std::vector<std::array<double, 3>>>();
        double sum = 0;
        for (std::size_t self = 0; self < places.size(); ++self) {
            const auto distance = [&](const auto& other) {
                return &other == &places[self] ? 1e9
                                               : std::hypot(other[0] - places[self][0], other[1] - places[self][1]);
            };
            const auto nearest =
                static_cast<std::size_t>(std::ranges::min_element(places, {}, distance) - places.begin());
            sum += headings[self][0] * headings[nearest][0] + headings[self][1] * headings[nearest][1];
        }
        return sum / static_cast<double>(places.size());
    }
};

TEST_F(Tutorial, LeadsToAGameWithAnAvatarAChaserAFlockAndARebindableAction) {
    follow(readFile(WEFT_SOURCE_FOLDER "/docs/tutorial.md"));

    EXPECT_NEAR(propertiesIn(play("0 down KEY_UP", 30), "Dot").at("Position")[1], 120, 0.01);
    const Json resting = play("", 300);
    EXPECT_GE(propertiesIn(resting, "Tally").at("Bites"), 1);
    EXPECT_EQ(propertiesIn(resting, "Hint").at("Text"), "Space dives. Tab changes that.");
    EXPECT_EQ(resting.at("groups")[0].at("count"), 200);
    EXPECT_GT(alignmentOf(resting.at("groups")[0]), 0.7);
    EXPECT_EQ(propertiesIn(play("0 down KEY_SPACE", 300), "Tally").at("Bites"), 0);

    EXPECT_EQ(propertiesIn(play("0 down KEY_TAB\n1 up KEY_TAB\n3 down KEY_X", 9), "Hint").at("Text"),
              "X dives. Tab changes that.");
    EXPECT_EQ(propertiesIn(play("0 down KEY_X", 2), "Dot").at("IsDiving"), true);
    EXPECT_EQ(propertiesIn(play("0 down KEY_SPACE", 2), "Dot").at("IsDiving"), false);
}

} // namespace weft::testing
