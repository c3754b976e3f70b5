#include "entity_writer.hpp"

#include <weft/core/names.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::tiled {
namespace {

/// A class with members such as x and y, as the text of a point or a colour. Tiled leaves out those that are 0.
std::string tupleText(const CustomProperty& property, std::string_view parts) {
    std::vector<std::string> numbers;
    for (const char& part : parts) {
        const auto member = std::ranges::find_if(
            property.members, [&part](const CustomProperty& each) { return sameName(each.name, {&part, 1}); });
        numbers.push_back(member != property.members.end() ? member->value : "0");
    }
    return join(numbers);
}

} // namespace

Guid entityIdOf(std::string_view part, std::uint32_t id) {
    return Guid::derive(fmt::format("tiled {} {}", part, id));
}

MapConversion::MapConversion(const MapFile& file, const WorldConversion& conversion)
    : map(file), tools(conversion), files(tools.assets, tools.diagnostics), block{file.where.file},
      trials_(tools.assets, tools.registry, trialFaults_) {
    for (const Layer& layer : map.layers) {
        std::ranges::transform(layer.objects, std::inserter(objectIds, objectIds.end()), &Object::id);
    }
}

std::shared_ptr<const Model> MapConversion::modelFor(const std::string& className, std::string_view fallback,
                                                     const Location& where, bool mustExist) {
    if (!className.empty() && !unknown_.contains(className)) {
        trialFaults_ = Diagnostics();
        // A model that is there, but has faults, reports them in its own file.
        if (trials_.find(className, where) || trialFaults_.all().empty() ||
            trialFaults_.all().back().where.file != where.file) {
            return tools.models.find(className, where);
        }
        unknown_[className] = trialFaults_.all().back().hint;
    }
    if (!className.empty() && mustExist) {
        const std::string& hint = unknown_.at(className);
        tools.diagnostics.report(
            {tools.isCheck ? Severity::Error : Severity::Warning, where,
             fmt::format("there is no model {}, so this is a {}", className, fallback),
             hint.starts_with("did you") ? hint : fmt::format("add {}.flat, or clear the class", className)});
    }
    return tools.models.find(fallback, where);
}

EntityWriter::EntityWriter(MapConversion& conversion, std::shared_ptr<const Model> model, Guid id, std::string name,
                           int line)
    : conversion_(conversion), model_(std::move(model)), text_{.id = id, .name = std::move(name), .line = line} {
    if (!model_) {
        // Its faults have been reported. A plan takes an entity with no model for one that cannot be made.
        model_ = std::make_shared<Model>();
    }
    text_.model = model_->name;
}

bool EntityWriter::isA(std::string_view model) const {
    return model_->ancestry.contains(foldCase(model));
}

bool EntityWriter::declares(std::string_view property, ValueType type) const {
    const AuthoredValue* declared = model_->find(property);
    return declared != nullptr && declared->type == type;
}

bool EntityWriter::isGiven(std::string_view property) const {
    const AuthoredValue* declared = model_->find(property);
    return custom_.contains(property) ||
           (declared != nullptr && !declared->where.file.starts_with(kBuiltInModelFolder));
}

std::optional<Value> EntityWriter::valueOf(std::string_view property, ValueType type) const {
    if (!declares(property, type)) {
        return std::nullopt;
    }
    const auto place = places_.find(property);
    const PropertyText* own = place != places_.end() ? &text_.properties[place->second] : nullptr;
    return own != nullptr && own->sets.size() == 1 ? parseValue(type, own->sets.front().value)
                                                   : model_->find(property)->value;
}

void EntityWriter::put(PropertyText property, bool isCustom) {
    if (isCustom) {
        custom_.insert(property.name);
    } else if (custom_.contains(property.name)) {
        return;
    }
    const std::size_t place = places_.try_emplace(property.name, places_.size()).first->second;
    text_.properties.resize(places_.size());
    text_.properties[place] = std::move(property);
}

void EntityWriter::offer(const std::string& property, const Value& value) {
    if (!declares(property, typeOf(value))) {
        return;
    }
    PropertyText text{property, typeOf(value), {}, text_.line};
    if (const auto* points = std::get_if<Assoc<Vec3>>(&value)) {
        for (const auto& [key, point] : *points) {
            text.sets.push_back({key, formatValue(point), text_.line});
        }
    } else {
        text.sets.push_back({std::nullopt, formatValue(value), text_.line});
    }
    put(std::move(text), false);
}

void EntityWriter::offerParent(Guid parent) {
    if (declares("Parent", ValueType::EntityRef)) {
        put({"Parent", {}, {{std::nullopt, parent.dashed(), text_.line}}, text_.line}, false);
    }
}

/// A block has one file, so what comes from a template or a tileset stands at the line of its object.
int EntityWriter::lineOf(const CustomProperty& property) const {
    return property.where.file == conversion_.block.file ? property.where.line : text_.line;
}

std::string EntityWriter::textOf(const CustomProperty& property, ValueType wanted) const {
    Diagnostics& diagnostics = conversion_.tools.diagnostics;
    if (property.isCompound()) {
        if (wanted != ValueType::Point2 && wanted != ValueType::Point3) {
            diagnostics.error(property.where, fmt::format("{} is a {} here, but its model makes it one {}",
                                                          property.name, property.type, typeName(wanted)));
        }
        return tupleText(property, wanted == ValueType::Point2 ? "xy" : "xyz");
    }
    if (property.type == "object") {
        const auto id = static_cast<std::uint32_t>(parse<std::int32_t>(property.value).value_or(0));
        if (wanted != ValueType::EntityRef && wanted != ValueType::AssocEntityRef) {
            diagnostics.error(property.where, fmt::format("{} is an object here, but its model makes it a {}",
                                                          property.name, typeName(wanted)));
        } else if (id != 0 && !conversion_.objectIds.contains(id)) {
            diagnostics.report({conversion_.tools.isCheck ? Severity::Error : Severity::Warning, property.where,
                                fmt::format("{} refers to object {}, which the map does not have", property.name, id)});
        }
        return conversion_.objectIds.contains(id) ? entityIdOf("object", id).dashed() : "";
    }
    if (wanted == ValueType::String || (property.type != "color" && property.type != "file")) {
        return property.value;
    }
    const Value value = plainValueOf(property, conversion_.tools.assets.web(), diagnostics);
    const auto* color = std::get_if<ColorA>(&value);
    return formatValue(color != nullptr && wanted == ValueType::Color ? Color{color->r, color->g, color->b} : value);
}

PropertyText EntityWriter::declaredProperty(const CustomProperty& property, ValueType type) const {
    PropertyText text{property.name, type, {}, lineOf(property)};
    if (isAssoc(type) && property.isCompound()) {
        for (const CustomProperty& member : property.members) {
            text.sets.push_back({member.name, textOf(member, type == ValueType::AssocPoint3 ? ValueType::Point3 : type),
                                 lineOf(member)});
        }
        return text;
    }
    std::string value = textOf(property, type);
    // The editor is flat, so people leave z out.
    if (type == ValueType::Point3 && parse<Vec2>(value)) {
        value = formatValue(Vec3(*parse<Vec2>(value), 0));
    }
    text.sets.push_back({std::nullopt, std::move(value), text.line});
    return text;
}

void EntityWriter::addOwn(const CustomProperty& property) {
    static const std::map<std::string, ValueType> kTypes{{"int", ValueType::SInt32},   {"float", ValueType::Float32},
                                                         {"bool", ValueType::Boolean}, {"color", ValueType::ColorA},
                                                         {"file", ValueType::AssetID}, {"object", ValueType::EntityRef},
                                                         {"string", ValueType::String}};
    for (const CustomProperty& each : flattened({property})) {
        const AuthoredValue* declared = model_->find(each.name);
        put(declaredProperty(each, declared != nullptr ? declared->type : kTypes.at(each.type)), true);
    }
}

void EntityWriter::addCustom(const CustomProperties& properties, bool isHandedDown) {
    for (const CustomProperty& property : properties) {
        if (const AuthoredValue* declared = model_->find(property.name)) {
            put(declaredProperty(property, declared->type), true);
        } else if (!isHandedDown || isA("Extensible")) {
            // Unless the model is Extensible, the world's plan reports it, with a suggestion.
            addOwn(property);
        }
    }
}

void EntityWriter::addLook(const LayerLook& look, int drawingLayer) {
    if (look.tint != ColorA()) {
        const ColorA tint = multiplied(get<ColorA>("Tint"), look.tint);
        custom_.erase("Tint");
        offer("Tint", tint);
    }
    if (!look.isVisible) {
        offer("IsVisible", false);
    }
    if (!look.blend.empty()) {
        offer("Blend", look.blend);
    }
    if (!isGiven("Layer")) {
        offer("Layer", drawingLayer);
    }
    std::ranges::for_each(look.groups, [this](const std::string& group) { joinSet(group); });
}

void EntityWriter::joinSet(const std::string& set) {
    if (!set.empty() && std::ranges::count(text_.sets, set) == 0) {
        text_.sets.push_back(set);
    }
}

void EntityWriter::finish() {
    conversion_.block.entities.push_back(text_);
}

} // namespace weft::tiled
