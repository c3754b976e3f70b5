#include "run_options.hpp"

#include "output.hpp"

#include <weft/core/files.hpp>
#include <weft/core/replacing.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/steering/compute.hpp>

#include <algorithm>
#include <map>

namespace weft::tool {
namespace {

using namespace std::string_view_literals;

/// The marker of a screenshot: an empty PNG chunk with its checksum. Its name makes it ancillary and unsafe to copy, so
/// readers skip it and editors drop it. A screenshot that has been painted over therefore counts as art.
constexpr std::string_view kScreenshotChunk = "\0\0\0\0weFT\x53\x95\x33\x9C"sv;
/// The marker's offset in bytes, which is right after PNG's signature and header chunk.
constexpr std::size_t kScreenshotChunkAt = 33;

/// Whether a file starts with a JSON object whose first member is `step`, and whose second is `field`.
bool startsWithStepAnd(const std::string& path, std::string_view field) {
    const std::string head = headOfFile(path);
    constexpr std::string_view kStep = R"({"step":)";
    const std::size_t end = std::min(head.find_first_not_of("0123456789", kStep.size()), head.size());
    return head.starts_with(kStep) && head.substr(end).starts_with(",\"" + std::string(field) + "\":\"");
}

bool isState(const std::string& path) {
    return startsWithStepAnd(path, "hash");
}

bool isTrace(const std::string& path) {
    return startsWithStepAnd(path, "type");
}

bool isScreenshot(const std::string& path) {
    return headOfFile(path).find(kScreenshotChunk) == kScreenshotChunkAt;
}

OutputKind startingWith(const std::string& name, std::string_view start) {
    return {name, [start](const std::string& path) { return headOfFile(path).starts_with(start); }};
}

/// The kind of file that an option such as `--state` writes, and therefore may replace.
OutputKind kindWrittenBy(const std::string& option) {
    const std::map<std::string, OutputKind> kinds{
        {"--profile", startingWith("profile", R"({"otherData":{"format":"weft-profile")")},
        {"--record", startingWith("recording", "\x89WeftRec")},
        {"--screenshot", {"screenshot that Weft has marked as its own", isScreenshot}},
        {"--state", {"state of a run", isState}},
        {"--to-input", startingWith("script made from a recording", "# weft run --headless --steps ")},
        {"--trace", {"trace", isTrace}},
        {"--trajectories", startingWith("file of trajectories", "step,group,id,x,y,z,vx,vy,vz")}};
    return kinds.at(option);
}

} // namespace

std::string screenshotOf(const Host& host) {
    return host.service<Graphics>().screenshot().png().insert(kScreenshotChunkAt, kScreenshotChunk);
}

CLI::Option* addSetting(CLI::App& command, Invocation& invocation, const std::string& flag, const std::string& key,
                        const std::string& help) {
    const auto set = [&invocation, key](const std::string& value) {
        invocation.options.settings.push_back(key + '=' + value);
    };
    return command.add_option_function<std::string>(flag, set, help);
}

void addProcessorOptions(CLI::App& command, Invocation& invocation) {
    addSetting(command, invocation, "--threads", "Game.Threads", "Use at most so many threads; 0 is one a core")
        ->type_name("N")
        ->transform(wholeNumber());
    addSetting(command, invocation, "--simd", "Game.Simd", "Steer crowds with this instruction set")
        ->type_name("TARGET")
        ->check(CLI::IsMember(simdNames(), CLI::ignore_case));
}

void checkFileOptions(const CLI::App& command, const Invocation& invocation, const std::vector<std::string>& inputs,
                      const std::vector<std::string>& outputs) {
    const auto pathGiven = [&command](const std::string& name) {
        const CLI::Option* option = command.get_option(name);
        if (option->count() > 0 && option->results().back().empty()) {
            throw CLI::ValidationError(name, "the name is empty");
        }
        return option->count() > 0 ? option->results().back() : "";
    };
    std::map<std::string, std::string> optionsByFile;
    for (const std::string& name : inputs) {
        if (const std::string path = pathGiven(name); !path.empty()) {
            optionsByFile.emplace(realPath(invocation.inputPath(path)), name);
        }
    }
    for (const std::string& name : outputs) {
        const std::string path = pathGiven(name);
        if (path.empty() || isStdout(path) || isStream(path) || (name == "--state" && path == pathGiven("--trace"))) {
            continue;
        }
        if (const auto [earlier, isFirst] = optionsByFile.emplace(realPath(path), name); !isFirst) {
            throw CLI::ValidationError(name, path + " is also named by " + earlier->second + ", and would be replaced");
        }
    }
    const OutputKind traceOrState{"trace or state of a run",
                                  [](const std::string& path) { return isTrace(path) || isState(path); }};
    const bool isShared = pathGiven("--state") == pathGiven("--trace");
    for (const std::string& name : outputs) {
        const std::string path = pathGiven(name);
        if (name == "--record" && isStdout(path)) {
            // If stdout is redirected to a file, a recording replaces that file, where other outputs append to it.
            requireReplaceable(platform::kStandardOutput, kindWrittenBy(name));
        } else if (!path.empty() && !isStdout(path) && !isFolder(path)) {
            const bool holdsBoth = isShared && (name == "--state" || name == "--trace");
            requireReplaceable(path, holdsBoth ? traceOrState : kindWrittenBy(name));
        }
    }
}

} // namespace weft::tool
