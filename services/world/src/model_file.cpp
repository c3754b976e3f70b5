#include "property_format.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/world/model_file.hpp>

namespace weft {
namespace {

NameUse readNameUse(XmlReader& element) {
    NameUse use{element.require("name"), element.where("name")};
    element.ignore({"id", "type", "source"});
    element.reportUnknownAttributes(Severity::Warning);
    static_cast<void>(element.children({"trait"}));
    return use;
}

std::vector<RuleText> readRuleTexts(XmlReader& element) {
    std::vector<RuleText> texts;
    for (const char* attribute : {"min", "above", "max", "or", "except", "words", "kind"}) {
        if (std::optional<std::string> text = element.get(attribute)) {
            texts.push_back({attribute, std::move(*text), element.where(attribute).line});
        }
    }
    return texts;
}

} // namespace

std::optional<ModelFile> ModelFile::load(const Source& source, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    std::optional<ModelFile> model = salvage(source, diagnostics);
    return diagnostics.errorCount() == errorsBefore ? std::move(model) : std::nullopt;
}

std::optional<ModelFile> ModelFile::salvage(const Source& source, Diagnostics& diagnostics) {
    const std::optional<XmlElement> root = parseXml(source, diagnostics);
    if (!root) {
        return std::nullopt;
    }
    XmlReader element(*root, source.file, diagnostics);
    if (!element.expect("model")) {
        return std::nullopt;
    }
    ModelFile model{std::string(trim(element.get("name").value_or(""))), element.where()};
    if (model.name.empty()) {
        model.name = stemOf(source.file);
    }
    element.ignore({"id"});
    element.reportUnknownAttributes(Severity::Warning);
    detail::PropertyLines lines;
    for (XmlReader& child : element.children({"trait", "mixin", "property", "behavior", "behaviour"})) {
        if (child.is("trait")) {
            model.traits.push_back(child.require("value"));
        } else if (child.is("property")) {
            detail::readProperty(child, model.properties, lines, readRuleTexts(child));
        } else {
            (child.is("mixin") ? model.mixins : model.behaviors).push_back(readNameUse(child));
        }
    }
    for (const PropertyText& property : model.properties) {
        if (property.type) {
            static_cast<void>(detail::typeProperty(property, *property.type, source.file, diagnostics));
        }
    }
    return model;
}

void ModelFile::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] {
        visitor.field("mixins", mixins.size());
        visitor.field("properties", properties.size());
        visitor.field("behaviors", behaviors.size());
    });
    visitor.field("name", name);
    detail::showValueList(visitor, "traits", traits);
    detail::showValueList(visitor, "mixins", mixins, &NameUse::name);
    detail::describeProperties(properties, visitor);
    detail::showValueList(visitor, "behaviors", behaviors, &NameUse::name);
}

std::vector<AssetReference> ModelFile::references() const {
    std::vector<AssetReference> found;
    detail::addReferences(properties, where.file, found);
    return found;
}

} // namespace weft
