#include "output_kinds.hpp"

#include <algorithm>
#include <map>

namespace weft::tool {
namespace {

using namespace std::string_view_literals;

/// An empty chunk with its checksum. The cases of its letters tell PNG's readers to pass over it, and its editors to
/// drop it from a picture that they change, so a screenshot that was painted over counts as art.
constexpr std::string_view kScreenshotChunk = "\0\0\0\0weFT\x53\x95\x33\x9C"sv;
/// After PNG's signature and its header chunk.
constexpr std::size_t kScreenshotChunkAt = 33;

/// Whether a file starts with a step's number, and then this field.
bool startsWithStepAnd(const std::string& head, std::string_view field) {
    constexpr std::string_view kStep = R"({"step":)";
    const std::size_t end = std::min(head.find_first_not_of("0123456789", kStep.size()), head.size());
    return head.starts_with(kStep) && head.substr(end).starts_with(",\"" + std::string(field) + "\":\"");
}

bool isState(const std::string& path) {
    return startsWithStepAnd(headOfFile(path), "hash");
}

bool isTrace(const std::string& path) {
    return startsWithStepAnd(headOfFile(path), "type");
}

bool isScreenshot(const std::string& path) {
    return headOfFile(path).find(kScreenshotChunk) == kScreenshotChunkAt;
}

bool isTrajectories(const std::string& path) {
    return headOfFile(path).starts_with("step,group,id,x,y,z,vx,vy,vz");
}

OutputKind startingWith(const std::string& name, std::string_view start) {
    return {name, [start](const std::string& path) { return headOfFile(path).starts_with(start); }};
}

} // namespace

OutputKind kindWrittenBy(const std::string& option) {
    const std::map<std::string, OutputKind> kinds{
        {"--profile", startingWith("profile", R"({"otherData":{"format":"weft-profile")")},
        {"--record", startingWith("recording", "\x89WeftRec")},
        {"--screenshot", {"screenshot that Weft has marked as its own", isScreenshot}},
        {"--state", {"state of a run", isState}},
        {"--to-input", startingWith("script made from a recording", "# weft run --headless --steps ")},
        {"--trace", {"trace", isTrace}},
        {"--trajectories", {"file of trajectories", isTrajectories}}};
    return kinds.at(option);
}

OutputKind traceWithState() {
    return {"trace or state of a run", [](const std::string& path) { return isTrace(path) || isState(path); }};
}

std::string markedAsScreenshot(std::string png) {
    png.insert(kScreenshotChunkAt, kScreenshotChunk);
    return png;
}

} // namespace weft::tool
