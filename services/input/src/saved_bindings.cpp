#include <weft/input/saved_bindings.hpp>
#include <weft/text/xml.hpp>
#include <weft/text/xml_writer.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

std::optional<Chord> readChord(XmlReader& element, std::string_view attribute) {
    try {
        const std::optional<std::string> text = element.get(attribute);
        return text ? std::optional(Chord::parse(*text)) : std::nullopt;
    } catch (const Error& error) {
        element.diagnostics().error(element.where(attribute), error.diagnostic().message, error.diagnostic().hint);
        return std::nullopt;
    }
}

void readSavedChange(XmlReader& element, SavedBindings& saved) {
    Diagnostics& faults = element.diagnostics();
    const std::size_t errorsBefore = faults.errorCount();
    const std::string map = element.require("Map");
    const int player = element.get<std::uint16_t>("Player").value_or(0);
    const BindingChange change{element.require("Event"), readChord(element, "From"), readChord(element, "To"),
                               element.get<std::uint32_t>("Nth").value_or(1), element.where()};
    element.reportUnknownAttributes(Severity::Error);
    if (player > kMaxPlayers) {
        faults.error(element.where("Player"), fmt::format("Player must be from 0 to {}", kMaxPlayers));
    }
    if (faults.errorCount() == errorsBefore && !change.from && !change.to) {
        faults.error(element.where(), "<Change> needs the attribute From or To");
    }
    if (faults.errorCount() == errorsBefore) {
        saved.changes[{map, player}].push_back(change);
    }
}

void readSavedChanges(const Source& source, Diagnostics& faults, SavedBindings& saved) {
    const std::optional<XmlElement> root = parseXml(source, faults);
    if (!root || !XmlReader(*root, source.file, faults).expect("Bindings")) {
        return;
    }
    XmlReader element(*root, source.file, faults);
    if (const auto version = element.get<std::uint32_t>("Version"); !version || *version > SavedBindings::kVersion) {
        faults.error(element.where("Version"),
                     fmt::format("these bindings need a Version that is at most {}", SavedBindings::kVersion),
                     "the game's own bindings are used");
        return;
    }
    for (XmlReader& change : element.children({"Change"})) {
        readSavedChange(change, saved);
    }
}

} // namespace

SavedBindings SavedBindings::load(const Source& source, Diagnostics& diagnostics) {
    Diagnostics faults(
        [&diagnostics](const Diagnostic& fault) { diagnostics.warning(fault.where, fault.message, fault.hint); });
    SavedBindings saved;
    readSavedChanges(source, faults, saved);
    saved.isWhole = faults.errorCount() == 0;
    return saved;
}

std::string SavedBindings::text() const {
    XmlWriter xml;
    xml.declaration().open("Bindings").attribute("Version", std::to_string(kVersion));
    for (const auto& [owner, list] : changes) {
        for (const BindingChange& change : list) {
            xml.open("Change").attribute("Map", owner.first).attribute("Player", std::to_string(owner.second));
            xml.attribute("Event", change.event);
            if (change.from) {
                xml.attribute("From", change.from->text());
            }
            if (change.nth != 1) {
                xml.attribute("Nth", std::to_string(change.nth));
            }
            if (change.to) {
                xml.attribute("To", change.to->text());
            }
            xml.close();
        }
    }
    return xml.finish();
}

} // namespace weft
