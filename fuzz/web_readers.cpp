// What a scan of assets reads: the taggers' settings, metadata, the record of ids, and packs.
#include "reader.hpp"
#include "seeds.hpp"
#include "stage.hpp"

#include <weft/assets/asset_web.hpp>
#include <weft/assets/id_recorder.hpp>
#include <weft/assets/ntriples.hpp>
#include <weft/assets/web_metadata.hpp>
#include <weft/core/names.hpp>

#include <id_record.hpp>
#include <zlib.h>

namespace weft::fuzz {
namespace {

WebSettings settingsFor(const std::vector<std::string>& roots) {
    WebSettings settings{.gameFolder = Stage::get().path("web"), .threads = 1};
    for (const std::string& root : roots) {
        settings.roots.push_back({Stage::get().path(root)});
    }
    return settings;
}

void scan(const std::vector<std::string>& roots, Diagnostics& diagnostics) {
    const AssetWeb web(settingsFor(roots), diagnostics);
    web.reportFaults(diagnostics);
    // A misspelt or ambiguous URN is no fault of the input.
    Diagnostics lookups;
    static_cast<void>(web.resolveOne("urn:image:crat", {}, lookups));
    for (const AssetInfo& asset : web.assets()) {
        static_cast<void>(web.resolveOne(asset.urn(), {}, lookups));
        if (!asset.isAbsent()) {
            static_cast<void>(asset.read());
        }
    }
}

void readTaggers(std::string_view bytes, Diagnostics& diagnostics) {
    const auto isFor = [bytes](std::string_view tagger) { return bytes.find(tagger) != std::string_view::npos; };
    const std::string tagger = isFor("[Mime") ? "Mime" : (isFor("[Logical") ? "LogicalId" : "Path");
    const Registration file = Stage::get().replace("web/asset-web-config/" + tagger + "Tagger.ini", bytes);
    scan({"web"}, diagnostics);
}

void readMetadata(std::string_view bytes, Diagnostics& diagnostics) {
    for (const detail::Triple& triple : detail::parseNTriples({bytes, "input"}, diagnostics)) {
        const std::string line = "<a> <b> " + detail::nTriplesLiteral(triple.object) + " .\n";
        const std::vector<detail::Triple> back = detail::parseNTriples({line, "written"}, diagnostics);
        require(back.size() == 1 && back.front().object == triple.object, "a literal reads back");
    }
    if (const std::optional<WebMetadata> metadata = loadWith(WebMetadata::load, bytes, diagnostics)) {
        require(loadWith(WebMetadata::load, metadata->text(), diagnostics).has_value(), "written metadata can be read");
    }
    const Registration file = Stage::get().replace("web/asset-web-metadata/input.nt", bytes);
    scan({"web"}, diagnostics);
}

void readIds(std::string_view bytes, Diagnostics& diagnostics) {
    detail::IdRecord record;
    record.read(bytes, diagnostics);
    const std::string written = detail::formatRecord(record.lines);
    detail::IdRecord back;
    back.read(written, diagnostics);
    require(!back.isDamaged && detail::formatRecord(back.lines) == written, "a written record reads back");

    const Registration file = Stage::get().replace("web/asset-ids.tsv", bytes);
    scan({"web"}, diagnostics);
    if (!record.isDamaged) {
        IdRecorder(settingsFor({"web"}), diagnostics).update();
    }
}

/// A zip whose checksums are right. Entries are parted by form feeds, and the first line of each is its name.
std::string zipOf(std::string_view entries) {
    const auto two = [](std::size_t number) { return bytesOf(static_cast<std::uint16_t>(number)); };
    const auto four = [](std::size_t number) { return bytesOf(static_cast<std::uint32_t>(number)); };
    std::string files;
    std::string directory;
    std::size_t count = 0;
    for (std::string_view content : split(entries, "\f")) {
        const std::string_view name = takeLine(content);
        const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(content.data()), content.size());
        const std::string header = two(10) + std::string(8, '\0') + four(sum) + four(content.size()) +
                                   four(content.size()) + two(name.size()) + two(0);
        directory.append("PK\1\2" + two(10)).append(header).append(10, '\0').append(four(files.size())).append(name);
        files.append("PK\3\4").append(header).append(name).append(content);
        ++count;
    }
    return files + directory + "PK\5\6" + four(0) + two(count) + two(count) + four(directory.size()) +
           four(files.size()) + two(0);
}

void readPack(std::string_view bytes, Diagnostics& diagnostics) {
    const Registration file = Stage::get().replace("input.zip", bytes.starts_with("PK") ? bytes : zipOf(bytes));
    scan({"web", "input.zip"}, diagnostics);
}

Seeds packSeeds() {
    const std::string entries = "images/crate.png\n1\fimages/fr/new.png\n2\fasset-ids.tsv\n" +
                                filesEndingIn({"seeds/asset-ids.tsv"}).at(0) + "\fasset-web-metadata/a.nt\n" +
                                filesEndingIn({"web.nt"}).at(0) + "\fasset-web-config/PathTagger.ini\n" +
                                "[PathTagger.Variants]\n=fr";
    return {entries, zipOf(entries), "top/asset-ids.tsv\nweft-asset-ids\t1\ftop\\a.png\n1\f__MACOSX/top/._a.png\n"};
}

} // namespace

std::vector<Reader> webReaders() {
    const std::vector<std::string> code{"services/assets"};
    return {
        {"taggers", Shape::Text, code,
         [] { return joined(filesEndingIn({"Tagger.ini"}), examplesStarting("ini\n[PathTagger")); }, readTaggers},
        {"metadata", Shape::Text, code, [] { return filesEndingIn({".nt"}); }, readMetadata},
        {"ids", Shape::Text, code, [] { return filesEndingIn({"asset-ids.tsv"}); }, readIds},
        {"pack", Shape::Text, code, packSeeds, readPack},
    };
}

} // namespace weft::fuzz
