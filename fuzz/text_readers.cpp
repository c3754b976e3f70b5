// The readers that all the text formats stand on.
#include "reader.hpp"
#include "seeds.hpp"

#include <weft/assets/urn.hpp>
#include <weft/core/guid.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/ini.hpp>
#include <weft/text/json_reader.hpp>
#include <weft/text/json_writer.hpp>
#include <weft/text/xml.hpp>

#include <algorithm>

namespace weft::fuzz {
namespace {

/// Each as it is, and as UTF-16 and UTF-32 in either order.
Seeds inEveryEncoding(const Seeds& texts) {
    Seeds seeds{"caf\xE9\r\n", "\xEF\xBB\xBF\xF0\x9F\x90\x91\r"};
    for (const std::string& text : texts) {
        seeds.push_back(text);
        for (const std::size_t width : {2U, 4U}) {
            std::string wide = std::string("\xFF\xFE\0\0", width);
            for (const char letter : text) {
                wide.append(1, letter).append(width - 1, '\0');
            }
            seeds.push_back(wide);
            for (auto unit = wide.begin(); unit != wide.end(); unit += static_cast<std::ptrdiff_t>(width)) {
                std::reverse(unit, unit + static_cast<std::ptrdiff_t>(width));
            }
            seeds.push_back(wide);
        }
    }
    return seeds;
}

void readText(std::string_view bytes, Diagnostics& diagnostics) {
    require(isUtf8(excerpt(bytes)), "an excerpt is UTF-8");
    require(sameName(bytes, foldCase(bytes)), "a name is the same in lower case");
    const std::optional<std::string> text = decodeText({bytes, "input"}, diagnostics);
    require(text.has_value() == (diagnostics.errorCount() == 0), "text is either decoded or refused");
    if (text) {
        require(isUtf8(*text) && text->find('\r') == std::string::npos, "decoded text is UTF-8 with LF line ends");
        const std::string json = toJson([&text](StateVisitor& visitor) { visitor.field("text", *text); });
        const std::optional<JsonValue> back = parseJson({json, "written"}, diagnostics);
        require(back && back->find("text")->text == *text, "text reads back from JSON");
    }
}

void readValue(std::string_view bytes, Diagnostics& /*diagnostics*/) {
    for (std::size_t index = 0; index < typeNames().size(); ++index) {
        const auto type = static_cast<ValueType>(index);
        if (const std::optional<Value> value = parseValue(type, bytes)) {
            require(parseValue(type, formatValue(*value)) == value, "a value reads back from its text");
            for (std::size_t other = 0; other < typeNames().size(); ++other) {
                static_cast<void>(convertValue(*value, static_cast<ValueType>(other)));
            }
        }
    }
    static_cast<void>(parse<std::int64_t>(bytes));
    static_cast<void>(parse<std::uint64_t>(bytes));
    if (const std::optional<Guid> id = Guid::parse(bytes)) {
        require(Guid::parse(id->dashed()) == id, "an id reads back from its text");
    }
}

Seeds attributeValues() {
    Seeds seeds{"0xFF", "1.5f", "#ff8000", "1e-3", "(1; 2)", "urn:a%3Ab:c", Guid::derive("seed").dashed()};
    for (const std::string& file : filesEndingIn({"tage.xblock", "Emitter.flat"})) {
        const std::vector<std::string_view> pieces = split(file, "\"");
        seeds.insert(seeds.end(), pieces.begin(), pieces.end());
    }
    return seeds;
}

void readUrn(std::string_view bytes, Diagnostics& /*diagnostics*/) {
    if (const std::optional<Urn> urn = Urn::parse(bytes)) {
        const std::optional<Urn> back = Urn::parse(urn->text());
        require(back && back->specifiers == urn->specifiers, "a URN reads back from its text");
    }
}

void readIni(std::string_view bytes, Diagnostics& diagnostics) {
    const std::vector<IniEntry> entries = parseIni({bytes, "input"}, diagnostics);
    if (entries.empty() || diagnostics.errorCount() > 0) {
        return;
    }
    const IniEntry wanted{entries.back().section, entries.back().key, entries.front().value};
    const std::string edited = withIniEntry({bytes, "input"}, wanted);
    const auto isWanted = [&wanted](const IniEntry& entry) {
        return sameName(entry.section, wanted.section) && sameName(entry.key, wanted.key) &&
               entry.value == wanted.value;
    };
    require(std::ranges::count_if(parseIni({edited, "edited"}, diagnostics), isWanted) == 1,
            "a saved setting reads back, once");
}

void readXml(std::string_view bytes, Diagnostics& diagnostics) {
    if (const std::optional<XmlElement> root = loadWith(parseXml, bytes, diagnostics)) {
        for (const XmlAttribute& attribute : root->attributes) {
            require(isUtf8(attribute.value), "an attribute is UTF-8");
            const auto back = loadWith(parseXml, "<a b=" + quoteXml(attribute.value) + "/>", diagnostics);
            require(back && back->attributes.at(0).value == attribute.value, "a quoted attribute reads back");
        }
    }
}

void readJson(std::string_view bytes, Diagnostics& diagnostics) {
    static_cast<void>(loadWith(parseJson, bytes, diagnostics));
}

Seeds xmlSeeds() {
    return joined(examplesStarting("xml"), {"<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE a [<!ENTITY e 'f'>]>"
                                            "<a b='&#x41;&#66;&amp;\xE9'><![CDATA[<]]>&lt;<!-- c --></a>"});
}

} // namespace

std::vector<Reader> textReaders() {
    const std::vector<std::string> code{"framework/text"};
    return {
        {"text", Shape::Binary, code, [] { return inEveryEncoding(filesEndingIn({"stage/Config.ini"})); }, readText},
        {"value", Shape::Text, code, attributeValues, readValue},
        {"urn", Shape::Text, code, attributeValues, readUrn},
        {"ini", Shape::Text, code, [] { return joined(filesEndingIn({".ini"}), examplesStarting("ini")); }, readIni},
        {"xml", Shape::Text, code, xmlSeeds, readXml},
        {"json", Shape::Text, code, [] { return joined(filesEndingIn({".json"}), examplesStarting("json")); },
         readJson},
    };
}

} // namespace weft::fuzz
