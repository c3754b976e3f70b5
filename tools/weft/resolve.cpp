#include "commands.hpp"
#include "output.hpp"

#include <weft/core/utf8.hpp>
#include <weft/text/json_writer.hpp>
#include <weft/text/name_lists.hpp>

#include <algorithm>

namespace weft::tool {
namespace {

void showMatch(const AssetInfo& asset, StateVisitor& visitor) {
    visitor.field("path", asset.path);
    visitor.field("name", asset.name);
    detail::showValueList(visitor, "tags", asset.tags);
    asset.id ? visitor.field("llid", asset.id.dashed()) : visitor.null("llid");
}

void resolve(Invocation& invocation, const std::string& urn, bool isJson) {
    std::vector<const AssetInfo*> matches =
        invocation.assets().web().resolveSome(urn, {}, invocation.game().diagnostics());
    std::ranges::stable_sort(matches, {}, &AssetInfo::path);
    if (isJson) {
        printLine(toJsonList([&matches](StateVisitor& list) {
            for (const AssetInfo* asset : matches) {
                list.object({}, [&] { showMatch(*asset, list); });
            }
        }));
        return;
    }
    for (const AssetInfo* asset : matches) {
        printLine(printable(asset->path));
    }
}

} // namespace

void addResolve(CLI::App& app, Invocation& invocation) {
    CLI::App* command = app.add_subcommand("resolve", "List the assets that a URN matches");
    const CLI::Option* urn = command->add_option("URN", "Such as urn:image:hero")->required();
    const CLI::Option* json = command->add_flag("--json")->description("Write JSON");
    command->callback([&invocation, urn, json] { resolve(invocation, urn->as<std::string>(), json->count() > 0); });
}

} // namespace weft::tool
