#include <weft/testing/errors.hpp>
#include <weft/text/limits.hpp>
#include <weft/text/xml.hpp>
#include <weft/text/xml_editor.hpp>
#include <weft/text/xml_size.hpp>
#include <weft/text/xml_writer.hpp>

#include <gmock/gmock.h>

namespace weft {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

XmlElement rootOf(std::string_view text) {
    Diagnostics diagnostics;
    auto root = parseXml({text, "f"}, diagnostics);
    EXPECT_EQ(diagnostics.text(), "");
    return std::move(root).value();
}

std::string xmlFault(std::string_view text) {
    Diagnostics diagnostics;
    EXPECT_FALSE(parseXml({text, "f"}, diagnostics).has_value()) << text;
    return diagnostics.text();
}

std::string nestedXml(int depth) {
    std::string opening;
    std::string closing;
    for (int level = 0; level < depth; ++level) {
        opening += "<a>";
        closing += "</a>";
    }
    return opening + closing;
}

TEST(Xml, GivesElementsAttributesAndTextWithTheirLines) {
    const XmlElement root =
        rootOf("<?xml version=\"1.0\"?>\r\n<!-- c -->\r\n<a>x<!-- c -->y\r\n<b p='1'\r\n q=\"2\"/></a>");
    EXPECT_EQ(root.line, 3);
    EXPECT_EQ(root.text, "xy\n");
    ASSERT_EQ(root.children.size(), 1U);
    EXPECT_EQ(root.children[0].line, 4);
    EXPECT_EQ(root.children[0].attributes.at(1).value, "2");
    EXPECT_EQ(root.children[0].attributes.at(1).line, 5);
}

TEST(Xml, AcceptsAMissingSpaceBetweenAttributesAndADoctype) {
    EXPECT_EQ(rootOf(R"(<a Semantic="KEY_M"MinRange="-1"/>)").attributes.at(1).name, "MinRange");
    EXPECT_EQ(rootOf("<!DOCTYPE a [\n<!ELEMENT a EMPTY>\n]>\n<a/>").line, 4);
}

TEST(Xml, ExpandsEntitiesOnceAndNotInCdata) {
    const XmlElement root = rootOf(R"(<a v="&lt;&gt;&quot;&apos;&#233;&#x1F600;&amp;lt;">&amp;<![CDATA[&amp;<]]></a>)");
    EXPECT_EQ(root.attributes.at(0).value, "<>\"'é😀&lt;");
    EXPECT_EQ(root.text, "&&amp;<");
}

TEST(Xml, ABareAmpersandStaysEvenAfterAnEntity) {
    EXPECT_EQ(rootOf(R"(<a v="&quot;Tom & Jerry&quot; R&D &"/>)").attributes.at(0).value, "\"Tom & Jerry\" R&D &");
}

TEST(Xml, AnEntityThatIsNoCharacterIsReportedAtItsLine) {
    for (const std::string entity : {"&nbsp;", "&#0;", "&#xD800;", "&#x110000;", "&#;", "&#12a;"}) {
        EXPECT_THAT(xmlFault("<a\nv='\n" + entity + "'/>"), StartsWith("f:3: error: malformed XML: " + entity));
        EXPECT_THAT(xmlFault("<a>\n\nx\n" + entity + "</a>"), StartsWith("f:4: error: malformed XML: " + entity));
    }
}

TEST(Xml, AFileIsReadInTheEncodingThatItsMarkOrDeclarationNames) {
    EXPECT_EQ(rootOf("<?xml version='1.0' encoding='windows-1251'?><a>\xC4\xE0</a>").text, "Да");
    EXPECT_EQ(rootOf("<?xml version='1.0' encoding='ISO-8859-1'?><a>\xE9</a>").text, "é");
    EXPECT_EQ(rootOf("\uFEFF<?xml version='1.0' encoding='ISO-8859-1'?><a>é</a>").text, "é");
    EXPECT_THAT(xmlFault("<?xml version='1.0' encoding='UTF-8'?>\n<a>\xE9</a>"),
                StartsWith("f:2: error: this line cannot be read as UTF-8; save it as UTF-8"));
    for (const std::string name : {"utf-16", "elvish"}) {
        EXPECT_EQ(xmlFault("<?xml version='1.0' encoding='" + name + "'?><a>é</a>"),
                  "f:1: error: this line cannot be read as " + name + "; save it as UTF-8, and declare that\n");
    }
}

TEST(Xml, EachKindOfMalformedFileGetsItsLineAndCause) {
    const std::vector<std::array<const char*, 3>> cases{
        {"", "f:", "empty"},
        {"<!-- c -->", "f:1:", "no element"},
        {"<a/>\n<b/>", "f:2:", "second root"},
        {"<a>\n<b>\n</a>", "f:2:", "not closed"},
        {"\n<a>\n<b/>", "f:2:", "not closed"},
        {"<a>\n<b p=1/></a>", "f:2:", "straight quotes"},
        {"<a>\n<b p='1' p='2'/></a>", "f:2:", "repeated"},
        {"<a/>\n</b>", "f:1:", "stray closing tag"},
        {"<a/>\n<!-- c", "f:1:", "open comment"},
        {"<a/>\nspeed=6", "f:2:", "\"speed=6\" stands outside"},
        {"title\n<a/>", "f:1:", "\"title\" stands outside"},
    };
    for (const auto& [text, place, cause] : cases) {
        EXPECT_THAT(xmlFault(text), ::testing::AllOf(StartsWith(place), HasSubstr(cause))) << text;
    }
}

TEST(Xml, EveryTruncationIsRefused) {
    const std::string text = "<?xml version='1.0'?><a p='1'><!-- c --><b>t<![CDATA[x]]></b><c/></a>";
    for (std::size_t length = 0; length < text.size(); ++length) {
        EXPECT_THAT(xmlFault(text.substr(0, length)), HasSubstr("error: malformed XML"));
    }
}

TEST(Xml, NestingStopsAtTheStatedLimit) {
    EXPECT_EQ(rootOf(nestedXml(98)).name, "a");
    EXPECT_THAT(xmlFault(nestedXml(99)), HasSubstr("limit of 98"));
    EXPECT_THAT(xmlFault(nestedXml(100000)), HasSubstr("limit of 98"));
}

TEST(Xml, QuotedTextReadsBackAndWhatXmlCannotHoldIsRefused) {
    const std::string text = " <a> &amp; \"b\" 'c'\t\r\né ";
    EXPECT_EQ(rootOf("<a v=" + quoteXml(text) + "/>").attributes.at(0).value, text);
    EXPECT_THAT(testing::errorOf([] { return quoteXml("\x01"); }), HasSubstr("control character 1"));
    EXPECT_THAT(testing::errorOf([] { return quoteXml("\xFF"); }), HasSubstr("not UTF-8"));
}

TEST(XmlWriting, IndentsElementsAndKeepsValuesAsText) {
    XmlWriter xml;
    xml.declaration().open("a").attribute("v", "\"/><b\t\r\n").openOneLine("b").open("c").close().close();
    xml.open("d").text("</d> &\n");
    EXPECT_EQ(xml.finish(), R"(<?xml version="1.0" encoding="UTF-8"?>
<a v="&quot;/&gt;&lt;b&#9;&#13;&#10;">
  <b><c/></b>
  <d>&lt;/d&gt; &amp;&#10;</d>
</a>
)");
    EXPECT_THAT(testing::errorOf([] { XmlWriter().open("a").text({"a\0b", 3}); }), HasSubstr("control character 0"));
}

TEST(XmlEditing, KeepsADeclaredEncodingAndWritesReferencesForTheRest) {
    const std::string head = "<?xml version='1.0' encoding='windows-1250'?>\r\n<a n='\xA3\xF3\x64\x9F'";
    detail::XmlEditor editor({head + "v = 'old'>\r\n</a>", "f"});
    const detail::XmlEditor::Element& root = editor.elements().front();
    EXPECT_EQ(root.find("n")->text(), "Łódź");
    EXPECT_TRUE(editor.replace(root.find("V")->raw, "it's 羊"));
    EXPECT_FALSE(editor.replace(root.find("v")->raw.substr(1), "overlaps"));
    editor.append(root, XmlWriter().open("b").finish());
    EXPECT_EQ(editor.bytes(), head + "v = 'it&apos;s &#32650;'>\r\n  <b/>\r\n</a>");
}

class XmlReading : public ::testing::Test {
protected:
    XmlReader read(std::string_view text) {
        root = rootOf(text);
        return {root, file, diagnostics};
    }

    XmlElement root;
    std::string file = "f";
    Diagnostics diagnostics;
};

TEST_F(XmlReading, TypedReadsIgnoreCaseAndReportAWrongValueAtItsLine) {
    XmlReader reader = read("<Mover SPEED='6'\n turn='12abc' name=' Jack '/>");
    EXPECT_TRUE(reader.expect("mover"));
    EXPECT_EQ(reader.get<float>("Speed"), 6.0F);
    EXPECT_EQ(reader.require("name"), "Jack");
    EXPECT_FALSE(reader.get("absent").has_value());
    EXPECT_FALSE(reader.get<float>("Turn").has_value());
    EXPECT_EQ(diagnostics.text(), "f:2: error: Turn must be a number such as 2.5, not \"12abc\"\n");
}

TEST_F(XmlReading, AWrongElementAndAMissingAttributeAreReported) {
    XmlReader reader = read("<a id=' '/>");
    EXPECT_FALSE(reader.expect("b"));
    EXPECT_EQ(reader.require("id"), "");
    EXPECT_EQ(diagnostics.text(), "f:1: error: expected <b> here, not <a>\nf:1: error: <a> needs the attribute id\n");
}

TEST_F(XmlReading, WhatTheFormatNeverAskedForIsPointedOut) {
    XmlReader reader = read("<a xmlns='x' xsi:type='y' old='1' Id='1'\n sped='6' ID='2'>\n<item/><itme/>6</a>");
    reader.ignore({"old", "id", "speed"});
    reader.reportUnknownAttributes(Severity::Warning);
    EXPECT_EQ(reader.children({"Item"}).size(), 1U);
    EXPECT_EQ(diagnostics.text(), "f:2: warning: <a> has no attribute sped; did you mean speed?\n"
                                  "f:2: error: <a> has the attribute ID twice\n"
                                  "f:1: error: <a> holds the text \"6\"; values go in attributes\n"
                                  "f:3: error: <itme> means nothing inside <a>; did you mean Item?\n");
}

TEST(Xml, TheSizeIsJudgedBeforeAnyMarkup) {
    // A reader that looked at the start would refuse it for its long attribute, or for its tags.
    std::string bytes = "<a /><a b='";
    bytes.resize(kMaxTextBytes + 1, 'x');
    const std::string refusal = "f: error: this file is larger than the limit of 128 MB for text\n";
    EXPECT_EQ(xmlFault(bytes), refusal);
    Diagnostics diagnostics;
    EXPECT_FALSE(checkTagCount({bytes, "f"}, "a", 1, diagnostics));
    EXPECT_EQ(diagnostics.text(), refusal);
}

} // namespace
} // namespace weft
