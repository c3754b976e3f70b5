#include "entity_writer.hpp"

#include <weft/core/names.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft::tiled {
namespace {

/// The type that a property had in the editor, where its file does not say and its model does.
std::string intendedType(const CustomProperty& property, ValueType wanted) {
    if (property.isTypeGuessed && property.type == "int" &&
        (wanted == ValueType::EntityRef || wanted == ValueType::AssocEntityRef)) {
        return "object";
    }
    if (property.isTypeGuessed && property.type == "string") {
        const bool isColor = (wanted == ValueType::Color || wanted == ValueType::ColorA) && property.value.empty();
        return wanted == ValueType::AssetID ? "file" : (isColor ? "color" : "string");
    }
    return property.type;
}

/// Whether a default of the project says nothing, or nothing that the model does not.
bool addsNothing(const CustomProperty& property, const PropertyText& text, const AuthoredValue& declared) {
    const bool isUnset = property.isCompound()
                             ? property.members.empty()
                             : property.value.empty() || (property.type == "object" && property.value == "0");
    return isUnset || (!isAssoc(declared.type) && parseValue(declared.type, text.sets.front().value) == declared.value);
}

} // namespace

Guid entityIdOf(std::string_view part, std::uint32_t id) {
    return Guid::derive(fmt::format("tiled {} {}", part, id));
}

MapConversion::MapConversion(const MapFile& file, const WorldConversion& conversion)
    : map(file), tools(conversion), files(tools.assets, tools.diagnostics, tools.isCheck),
      project(files.projectOf(file.where.file)), block{file.where.file},
      probeModels_(tools.assets, tools.registry, probeFaults_) {
    for (const Layer& layer : map.layers) {
        std::ranges::transform(layer.objects, std::inserter(objectIds, objectIds.end()), &Object::id);
    }
}

std::shared_ptr<const Model> MapConversion::modelFor(const std::string& className, std::string_view fallback,
                                                     const Location& where, bool mustExist) {
    if (!className.empty() && !unknown_.contains(className)) {
        probeFaults_ = Diagnostics();
        // A model that is there, but has faults, reports them in its own file.
        if (probeModels_.find(className, where) || probeFaults_.all().empty() ||
            probeFaults_.all().back().where.file != where.file) {
            return tools.models.find(className, where);
        }
        unknown_[className] = probeFaults_.all().back().hint;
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
    const auto index = indices_.find(property);
    const PropertyText* own = index != indices_.end() ? &text_.properties[index->second] : nullptr;
    return own != nullptr && own->sets.size() == 1 ? parseValue(type, own->sets.front().value)
                                                   : model_->find(property)->value;
}

void EntityWriter::put(PropertyText property, bool isCustom) {
    if (isCustom) {
        custom_.insert(property.name);
    } else if (custom_.contains(property.name)) {
        return;
    }
    const std::size_t index = indices_.try_emplace(property.name, indices_.size()).first->second;
    text_.properties.resize(indices_.size());
    text_.properties[index] = std::move(property);
}

void EntityWriter::setIfDeclared(const std::string& property, const Value& value) {
    if (!declares(property, typeOf(value))) {
        return;
    }
    PropertyText text{property, typeOf(value), detail::setsFor(value), text_.line};
    for (SetText& set : text.sets) {
        set.line = text_.line;
    }
    put(std::move(text), false);
}

void EntityWriter::setParent(Guid parent) {
    if (declares("Parent", ValueType::EntityRef)) {
        put({"Parent", {}, {{std::nullopt, parent.dashed(), text_.line}}, text_.line}, false);
    }
}

/// A block has one file, so what comes from a template or a tileset stands at the line of its object.
int EntityWriter::lineOf(const CustomProperty& property) const {
    return property.where.file == conversion_.block.file ? property.where.line : text_.line;
}

/// A class with the members x, y and z. Tiled leaves out those that were not set, which keep their part of `point`.
std::string EntityWriter::pointText(const CustomProperty& property, std::size_t axes, Vec3 point) const {
    std::vector<std::string> numbers{formatValue(point.x), formatValue(point.y), formatValue(point.z)};
    for (const CustomProperty& member : property.members) {
        const std::string name = foldCase(member.name);
        if (const std::size_t axis = name.size() == 1 ? std::string_view("xyz").find(name) : axes; axis < axes) {
            numbers[axis] = member.value;
        } else if (!member.isDefault) {
            conversion_.tools.diagnostics.warning(
                member.where,
                fmt::format("{} is a point in its model, so its member {} is not used", property.name, member.name));
        }
    }
    numbers.resize(axes);
    return join(numbers);
}

std::string EntityWriter::textOf(const CustomProperty& written, ValueType wanted) const {
    Diagnostics& diagnostics = conversion_.tools.diagnostics;
    if (written.isCompound()) {
        diagnostics.error(written.where, fmt::format("{} is a {} here, but its model makes it one {}", written.name,
                                                     written.type, typeName(wanted)));
        return "";
    }
    CustomProperty property = written;
    property.type = intendedType(written, wanted);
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
    const Value value = conversion_.files.plainValueOf(property);
    const auto* color = std::get_if<ColorA>(&value);
    return formatValue(color != nullptr && wanted == ValueType::Color ? Color{color->r, color->g, color->b} : value);
}

/// A list is all of an Assoc. A class has only the members that were set, and the others keep the model's entries.
std::vector<SetText> EntityWriter::entriesOf(const CustomProperty& property, const AuthoredValue& declared) const {
    std::map<std::string, SetText> entries;
    for (const SetText& set : property.type == "class" ? detail::setsFor(declared.value) : std::vector<SetText>()) {
        entries[set.index.value()] = {set.index, set.value, lineOf(property)};
    }
    for (const CustomProperty& member : property.members) {
        SetText& entry = entries[member.name];
        if (declared.type == ValueType::AssocPoint3) {
            const AuthoredValue point{member.name, ValueType::Point3, parse<Vec3>(entry.value).value_or(Vec3(0))};
            entry = declaredProperty(member, point).sets.front();
            entry.index = member.name;
        } else {
            entry = {member.name, textOf(member, declared.type), lineOf(member)};
        }
    }
    std::vector<SetText> sets;
    std::ranges::move(entries | std::views::values, std::back_inserter(sets));
    return sets;
}

PropertyText EntityWriter::declaredProperty(const CustomProperty& property, const AuthoredValue& declared) const {
    const ValueType type = declared.type;
    PropertyText text{property.name, type, {}, lineOf(property)};
    if (isAssoc(type) && property.isCompound()) {
        text.sets = entriesOf(property, declared);
        return text;
    }
    std::string value;
    if (property.type == "class" && type == ValueType::Point2) {
        value = pointText(property, 2, Vec3(std::get<Vec2>(declared.value), 0));
    } else if (property.type == "class" && type == ValueType::Point3) {
        value = pointText(property, 3, std::get<Vec3>(declared.value));
    } else {
        value = textOf(property, type);
    }
    // The editor is flat, so people leave z out.
    if (type == ValueType::Point3 && parse<Vec2>(value)) {
        value = formatValue(Vec3(*parse<Vec2>(value), 0));
    }
    text.sets.push_back({std::nullopt, std::move(value), text.line});
    return text;
}

/// In Tiled, a class or a list takes the place of the whole of an earlier one.
void EntityWriter::dropMembersOf(const std::string& property) {
    const std::string start = property + '.';
    if (const auto first = indices_.lower_bound(start); first == indices_.end() || !first->first.starts_with(start)) {
        return;
    }
    std::erase_if(text_.properties, [&start](const PropertyText& each) { return each.name.starts_with(start); });
    std::erase_if(custom_, [&start](const std::string& each) { return each.starts_with(start); });
    indices_.clear();
    for (const PropertyText& each : text_.properties) {
        indices_.emplace(each.name, indices_.size());
    }
}

void EntityWriter::add(const CustomProperty& property, bool isOptional) {
    static const std::map<std::string, ValueType> kTypes{{"int", ValueType::SInt32},   {"float", ValueType::Float32},
                                                         {"bool", ValueType::Boolean}, {"color", ValueType::ColorA},
                                                         {"file", ValueType::AssetID}, {"object", ValueType::EntityRef},
                                                         {"string", ValueType::String}};
    if (const AuthoredValue* declared = model_->find(property.name)) {
        if (PropertyText text = declaredProperty(property, *declared);
            !property.isDefault || !addsNothing(property, text, *declared)) {
            put(std::move(text), true);
        }
    } else if (property.isCompound()) {
        dropMembersOf(property.name);
        for (CustomProperty member : property.members) {
            member.name = property.name + '.' + member.name;
            add(member, isOptional);
        }
    } else if (!(isOptional || property.isDefault) || isA("Extensible")) {
        // Unless the model is Extensible, the world's plan reports it, with a suggestion.
        put(declaredProperty(property, {property.name, kTypes.at(property.type)}), true);
    }
}

void EntityWriter::addCustom(const CustomProperties& properties, bool isInherited) {
    for (const CustomProperty& property : conversion_.project.completed(properties)) {
        add(property, isInherited);
    }
}

void EntityWriter::addDefaultsOf(const std::string& className) {
    for (const CustomProperty& member : conversion_.project.membersOf(className)) {
        add(member, true);
    }
}

void EntityWriter::addAppearance(const LayerAppearance& appearance, int drawingLayer) {
    if (appearance.tint != ColorA()) {
        const ColorA tint = multiplied(get<ColorA>("Tint"), appearance.tint);
        custom_.erase("Tint");
        setIfDeclared("Tint", tint);
    }
    if (!appearance.isVisible) {
        setIfDeclared("IsVisible", false);
    }
    if (!appearance.blend.empty()) {
        setIfDeclared("Blend", appearance.blend);
    }
    if (!isGiven("Layer")) {
        setIfDeclared("Layer", drawingLayer);
    }
    std::ranges::for_each(appearance.groups, [this](const std::string& group) { joinSet(group); });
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
