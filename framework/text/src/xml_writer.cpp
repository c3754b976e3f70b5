#include <weft/core/diagnostics.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/xml.hpp>
#include <weft/text/xml_writer.hpp>

#include <fmt/core.h>
#include <tinyxml2.h>

#include <deque>

namespace weft {
namespace {

/// `text` for the printer, which checks nothing and stops at a zero byte.
std::string checkedXmlText(std::string_view text) {
    if (!isUtf8(text)) {
        throw Error("text that is not UTF-8 cannot be written as XML");
    }
    for (const char letter : text) {
        if (static_cast<unsigned char>(letter) < ' ' && letter != '\t' && letter != '\n' && letter != '\r') {
            throw Error(fmt::format("XML cannot hold the control character {}", static_cast<int>(letter)));
        }
    }
    return std::string(text);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the library names the functions.
struct XmlWriter::State final : tinyxml2::XMLPrinter {
    void PrintSpace(int depth) override { output.append(2 * static_cast<std::size_t>(depth), ' '); }
    void Putc(char letter) override { output += letter; }
    /// The printer's own line ends come through `Putc`. Those of a value come here, and a conforming reader would turn
    /// them and tabs into spaces unless they are references.
    void Write(const char* data, std::size_t size) override {
        for (const char letter : std::string_view(data, size)) {
            static_cast<unsigned char>(letter) < ' ' ? output += fmt::format("&#{};", static_cast<int>(letter))
                                                     : output += letter;
        }
    }
    [[nodiscard]] bool isOnOneLine() const { return oneLineDepth != 0; }

    std::string output;
    /// The names of the open elements, to which the printer keeps pointers.
    std::deque<std::string> names;
    /// The depth, from 1, of the open element whose children stay on its line; 0 if there is none.
    std::size_t oneLineDepth = 0;
};
// NOLINTEND(readability-identifier-naming)

XmlWriter::XmlWriter() : state_(std::make_unique<State>()) {}

XmlWriter::~XmlWriter() = default;

XmlWriter& XmlWriter::declaration() {
    state_->PushDeclaration(R"(xml version="1.0" encoding="UTF-8")");
    return *this;
}

XmlWriter& XmlWriter::open(std::string_view name) {
    state_->OpenElement(state_->names.emplace_back(name).c_str(), state_->isOnOneLine());
    return *this;
}

XmlWriter& XmlWriter::openOneLine(std::string_view name) {
    open(name);
    state_->oneLineDepth = state_->isOnOneLine() ? state_->oneLineDepth : state_->names.size();
    return *this;
}

XmlWriter& XmlWriter::attribute(std::string_view name, std::string_view value) {
    state_->PushAttribute(std::string(name).c_str(), checkedXmlText(value).c_str());
    return *this;
}

XmlWriter& XmlWriter::text(std::string_view text) {
    state_->PushText(checkedXmlText(text).c_str());
    return *this;
}

XmlWriter& XmlWriter::close() {
    if (state_->names.empty()) {
        throw Error("there is no open XML element to close");
    }
    state_->CloseElement(state_->isOnOneLine());
    state_->oneLineDepth = state_->oneLineDepth == state_->names.size() ? 0 : state_->oneLineDepth;
    state_->names.pop_back();
    return *this;
}

std::string XmlWriter::finish() {
    while (!state_->names.empty()) {
        close();
    }
    return std::move(state_->output);
}

std::string quoteXml(std::string_view text) {
    const std::string tag = XmlWriter().open("a").attribute("b", text).finish();
    return tag.substr(tag.find('"'), tag.rfind('"') + 1 - tag.find('"'));
}

} // namespace weft
