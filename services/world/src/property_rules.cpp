#include "property_rules.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace detail {
namespace {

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

std::vector<RuleText> readRuleTexts(XmlReader& element) {
    std::vector<RuleText> texts;
    for (const char* attribute : {"min", "above", "max", "or", "except", "words", "kind"}) {
        if (std::optional<std::string> text = element.get(attribute)) {
            texts.push_back({attribute, std::move(*text), element.where(attribute).line});
        }
    }
    return texts;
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

} // namespace detail

std::optional<Diagnostic> AuthoredValue::faultOf(const Value& given) const {
    for (const ValueRule& rule : rules) {
        if (!rule.allows(given)) {
            return rule.faultOf(name, given);
        }
    }
    return std::nullopt;
}

} // namespace weft
