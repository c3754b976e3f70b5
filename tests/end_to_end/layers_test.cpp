#include <weft/testing/process.hpp>
#include <weft/testing/temporary_folder.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

TEST(Layers, LintRefusesEachWayRoundThePlatformModuleAndIntoAnother) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"src/a.cpp", "#include <unistd.h>"},
        {"src/a.cpp", "#include <filesystem>"},
        {"src/a.cpp", "#include <boost/filesystem/path.hpp>"},
        {"src/a.cpp", "#include <X11/Xlib.h>"},
        {"src/a.cpp", "#include \"../../other/src/b.hpp\""},
        {"src/a.cpp", "auto* home = std::getenv(\"HOME\");"},
        {"src/a.cpp", "auto file = name + \".so\";"},
        {"src/a.cpp", "bool isAbsolute = path.starts_with('/');"},
        {"include/weft/own/a.hpp", "#include <fmt/core.h>"},
        {"CMakeLists.txt", "target_include_directories(own PRIVATE ../other/src)"}};
    const auto lint = [](const TemporaryFolder& tree) {
        return run({{"/usr/bin/python3", "-B", WEFT_SOURCE_FOLDER "/scripts/lint/layers.py", tree.path()}});
    };
    for (const auto& [file, line] : faults) {
        const TemporaryFolder tree;
        tree.write("framework/platform/src/a.cpp", "#include <unistd.h>\n");
        tree.write("services/own/src/b.cpp", "#include <fmt/core.h>\n// As in plugins/hello.so.\n");
        ASSERT_EQ(lint(tree).status, 0);
        tree.write("services/own/" + file, '\n' + line);
        const Outcome outcome = lint(tree);
        EXPECT_EQ(outcome.status, 1) << line;
        EXPECT_THAT(outcome.out, ::testing::StartsWith("services/own/" + file + ":2: error")) << line;
    }
}

} // namespace weft::testing
