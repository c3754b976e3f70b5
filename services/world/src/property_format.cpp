#include "property_format.hpp"

#include <weft/core/guid.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// Empty for a null reference, which tools write as an id of zeros.
std::string referenceText(std::string_view text) {
    text = trim(text);
    return Guid::parse(text) == Guid() ? "" : std::string(text);
}

struct SetReader {
    const PropertyText& property;
    const std::string& file;
    Diagnostics& diagnostics;

    void fail(const SetText& set, const std::string& message, const std::string& hint = {}) const {
        diagnostics.error({file, set.line}, message, hint);
    }

    [[nodiscard]] Value scalar(const SetText& set, ValueType type) const {
        if (type == ValueType::EntityRef) {
            return referenceText(set.value);
        }
        std::optional<Value> value = parseValue(type, set.value);
        if (!value) {
            fail(set, wrongValueMessage(property.name, expectedText(type), set.value));
        }
        return value ? std::move(*value) : defaultValue(type);
    }

    template <class T>
    [[nodiscard]] Value map(ValueType entryType) const {
        Assoc<T> entries;
        for (const SetText& set : property.sets) {
            if (!set.index) {
                fail(set, fmt::format("{} is a map, so each of its values needs an index", property.name),
                     R"(write <set index="key" value="..."/>)");
            } else if (entries.contains(*set.index)) {
                fail(set, fmt::format("{} has the index \"{}\" twice", property.name, *set.index));
            } else if constexpr (std::is_same_v<T, AttachedNifAsset>) {
                entries[*set.index] = {set.value};
            } else {
                entries[*set.index] = std::get<T>(scalar(set, entryType));
            }
        }
        return entries;
    }

    [[nodiscard]] Value read(ValueType type) const {
        switch (type) {
        case ValueType::AssocString:
            return map<std::string>(ValueType::String);
        case ValueType::AssocEntityRef:
            return map<std::string>(ValueType::EntityRef);
        case ValueType::AssocPoint3:
            return map<Vec3>(ValueType::Point3);
        case ValueType::AssocUInt32:
            return map<std::uint32_t>(ValueType::UInt32);
        case ValueType::AssocSInt32:
            return map<std::int32_t>(ValueType::SInt32);
        case ValueType::AssocAttachedNifAsset:
            return map<AttachedNifAsset>(ValueType::String);
        default:
            break;
        }
        if (property.sets.empty()) {
            return type == ValueType::EntityRef ? std::string() : defaultValue(type);
        }
        if (const SetText& last = property.sets.back(); property.sets.size() > 1 || !last.index.value_or("").empty()) {
            fail(last, fmt::format("{} is one {}, and not a map", property.name, typeName(type)));
        }
        return scalar(property.sets.front(), type);
    }
};

/// A bound is read as the type that the numbers are kept in, or the Float32 0.1 would lie above `max="0.1"`.
double readBound(const RuleText& written, ValueType type) {
    const bool isFloat = type >= ValueType::Float32 && type != ValueType::Float64;
    const auto bound = isFloat ? std::optional<double>(parse<float>(written.text)) : parse<double>(written.text);
    return bound ? *bound : throw Error(wrongValueMessage(written.attribute, expectedText<double>(), written.text));
}

std::vector<std::string> readWords(const RuleText& written) {
    const std::vector<std::string_view> words = split(written.text, ",");
    if (words.empty()) {
        throw Error(wrongValueMessage(written.attribute, "one word, or several with commas", written.text));
    }
    return {words.begin(), words.end()};
}

/// Throws if the attribute is faulty.
void applyAttribute(ValueRule& rule, const RuleText& written, const AuthoredValue& declared) {
    const std::string& attribute = written.attribute;
    const ValueType type = declared.type;
    if (attribute == "words" && type == ValueType::String) {
        rule.words = readWords(written);
    } else if (attribute == "kind" && type == ValueType::AssetID) {
        rule.kinds = readWords(written);
    } else if (attribute == "words" || attribute == "kind" || !hasRange(type)) {
        throw Error(fmt::format("{} has the type {}, which takes no {}", declared.name, typeName(type), attribute),
                    "a String takes words, an AssetID a kind, and numbers, points and colors a range");
    } else if (attribute == "or" || attribute == "except") {
        std::optional<Value>& value = attribute == "or" ? rule.also : rule.except;
        value = parseValue(type, written.text);
        if (!value) {
            throw Error(wrongValueMessage(attribute, expectedText(type), written.text));
        }
    } else if (attribute == "max") {
        rule.range.max = readBound(written, type);
    } else if (rule.range.min == NumberRange().min) {
        rule.range.min = readBound(written, type);
        rule.excludesMin = attribute == "above";
    } else {
        throw Error(fmt::format("{} has both min and above", declared.name), "keep one of them");
    }
}

void addRuleOnce(AuthoredValue& property, const ValueRule& rule) {
    if (rule != ValueRule() && std::ranges::find(property.rules, rule) == property.rules.end()) {
        property.rules.push_back(rule);
    }
}

} // namespace

void readProperty(XmlReader& element, std::vector<PropertyText>& properties, PropertyLines& lines,
                  std::vector<RuleText> rules) {
    Diagnostics& diagnostics = element.diagnostics();
    const std::size_t errorsBefore = diagnostics.errorCount();
    PropertyText property{.name = element.require("name"), .line = element.where().line, .rules = std::move(rules)};
    if (const std::string type(trim(element.get("type").value_or(""))); !type.empty()) {
        property.type = typeNamed(type);
        if (!property.type) {
            diagnostics.error(element.where("type"), fmt::format("there is no property type {}", type),
                              suggest(type, typeNames()));
        }
    }
    if (auto value = element.get("value")) {
        property.sets.push_back({std::nullopt, std::move(*value), element.where("value").line});
    }
    element.ignore({"id", "source"});
    element.reportUnknownAttributes(Severity::Warning);
    for (XmlReader& set : element.children({"set", "trait"})) {
        if (!set.is("set")) {
            continue;
        }
        std::optional<std::string> value = set.get("value");
        if (!value) {
            diagnostics.error(set.where(), "<set> needs the attribute value");
        }
        property.sets.push_back({set.get("index"), std::move(value).value_or(""), set.where("value").line});
        set.reportUnknownAttributes(Severity::Warning);
    }
    if (const auto first = lines.find(property.name); first != lines.end()) {
        diagnostics.error(element.where(),
                          fmt::format("line {} has the property {} already", first->second, property.name));
    }
    if (diagnostics.errorCount() == errorsBefore) {
        lines.emplace(property.name, property.line);
        properties.push_back(std::move(property));
    }
}

std::optional<AuthoredValue> typeProperty(const PropertyText& property, ValueType type, const std::string& file,
                                          Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    const int line = property.sets.size() == 1 ? property.sets.front().line : property.line;
    AuthoredValue authored{property.name, type, SetReader{property, file, diagnostics}.read(type), {file, line}};
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(authored)) : std::nullopt;
}

std::optional<AuthoredValue> typeOverride(const PropertyText& property, ValueType inherited, const std::string& file,
                                          Diagnostics& diagnostics) {
    std::optional<AuthoredValue> authored =
        typeProperty(property, property.type.value_or(inherited), file, diagnostics);
    if (!authored || authored->type == inherited) {
        return authored;
    }
    // A reference is still text here, which must not pass for a String.
    std::optional<Value> converted =
        authored->type == typeOf(authored->value) ? convertValue(authored->value, inherited) : std::nullopt;
    if (!converted) {
        diagnostics.error({file, property.line},
                          fmt::format("{} has the type {}, which this {} does not fit", property.name,
                                      typeName(inherited), typeName(authored->type)),
                          "leave the type out, or give the property another name");
        return std::nullopt;
    }
    return AuthoredValue{property.name, inherited, std::move(*converted), authored->where};
}

void addDeclaredRule(AuthoredValue& declared, const PropertyText& property, const std::string& file,
                     Diagnostics& diagnostics) {
    ValueRule rule;
    for (const RuleText& written : property.rules) {
        try {
            applyAttribute(rule, written, declared);
        } catch (const Error& error) {
            diagnostics.error({file, written.line}, error.diagnostic().message, error.diagnostic().hint);
        }
    }
    addRuleOnce(declared, rule);
}

void inheritRules(AuthoredValue& property, const AuthoredValue& replaced) {
    for (const ValueRule& rule : property.type == replaced.type ? replaced.rules : std::span<const ValueRule>()) {
        addRuleOnce(property, rule);
    }
}

void checkAuthored(const AuthoredValue& given, const AuthoredValue& declared, Severity severity,
                   Diagnostics& diagnostics) {
    const bool isColor = given.type == ValueType::Color || given.type == ValueType::ColorA;
    if (std::optional<Diagnostic> fault = declared.faultOf(given.value)) {
        diagnostics.report({severity, given.where, std::move(fault->message), std::move(fault->hint)});
    } else if (isColor && declared.rules.empty() && !NumberRange{.max = 1}.contains(given.value)) {
        diagnostics.warning(given.where, fmt::format("{} has a part above 1, which cannot be drawn", given.name),
                            "divide them by 255, or declare a max in the model");
    }
}

std::vector<SetText> setsFor(const Value& value) {
    std::vector<SetText> sets;
    std::visit(
        [&]<class T>(const T& held) {
            if constexpr (std::is_same_v<T, Assoc<AttachedNifAsset>>) {
                for (const auto& [key, entry] : held) {
                    sets.push_back({key, entry.text});
                }
            } else if constexpr (kIsAssoc<T>) {
                for (const auto& [key, entry] : held) {
                    sets.push_back({key, formatValue(entry)});
                }
            } else {
                sets.push_back({std::nullopt, formatValue(value)});
            }
        },
        value);
    return sets;
}

std::vector<std::string> entityReferences(const AuthoredValue& authored) {
    std::vector<std::string> references;
    if (typeOf(authored.value) != authored.type) {
        for (SetText& set : setsFor(authored.value)) {
            if (!set.value.empty()) {
                references.push_back(std::move(set.value));
            }
        }
    }
    return references;
}

void describeProperties(const std::vector<PropertyText>& properties, StateVisitor& visitor) {
    visitor.object("properties", [&] {
        for (const PropertyText& property : properties) {
            if (property.sets.size() == 1 && !property.sets.front().index) {
                visitor.field(property.name, property.sets.front().value);
                continue;
            }
            visitor.object(property.name, [&] {
                for (const SetText& set : property.sets) {
                    visitor.field(set.index.value_or(""), set.value);
                }
            });
        }
    });
}

void addReferences(const std::vector<PropertyText>& properties, const std::string& file,
                   std::vector<AssetReference>& references) {
    for (const PropertyText& property : properties) {
        const bool mayBeAsset = property.type.value_or(ValueType::AssetID) == ValueType::AssetID;
        for (const SetText& set : property.sets) {
            if (const auto asset = parse<AssetId>(set.value); mayBeAsset && asset && !asset->urn.empty()) {
                references.push_back({asset->urn, {file, set.line}});
            }
        }
    }
}

} // namespace weft::detail
