#include <weft/core/utf8.hpp>
#include <weft/text/json_writer.hpp>
#include <weft/text/value_text.hpp>

#include <nlohmann/json.hpp>

#include <map>

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

class JsonBuilder final : public StateVisitor {
public:
    static Json build(Json root, const ShowFields& show) {
        JsonBuilder builder;
        builder.open_.push_back({&root});
        show(builder);
        return root;
    }

private:
    void onNull(std::string_view name) override { next(name) = nullptr; }
    void onBoolean(std::string_view name, bool value) override { next(name) = value; }
    void onSigned(std::string_view name, std::int64_t value) override { next(name) = value; }
    void onUnsigned(std::string_view name, std::uint64_t value) override { next(name) = value; }
    void onDouble(std::string_view name, double value) override { next(name) = value; }
    void onText(std::string_view name, std::string_view value) override { next(name) = value; }
    void onLeave() override { open_.pop_back(); }

    // Through its shortest text, so that 0.1f is written as 0.1 and not as 0.10000000149011612.
    void onFloat(std::string_view name, float value) override {
        next(name) = parse<double>(formatValue(value)).value_or(value);
    }

    void onEnter(std::string_view name, bool isList) override {
        open_.push_back({&(next(name) = isList ? Json::array() : Json::object())});
    }

    Json& next(std::string_view name) {
        static constexpr std::size_t kFewFields = 32;
        auto& [parent, indices] = open_.back();
        if (parent->is_array()) {
            return parent->emplace_back();
        }
        if (parent->size() < kFewFields) {
            return (*parent)[std::string(name)];
        }
        // An ordered object finds a key by comparing it with each of the others.
        auto& fields = parent->get_ref<Json::object_t&>();
        for (auto each = fields.begin() + std::ssize(indices); each != fields.end(); ++each) {
            indices.emplace(each->first, each - fields.begin());
        }
        const auto known = indices.find(name);
        return known != indices.end() ? fields.begin()[known->second].second
                                      : fields.emplace_back(name, nullptr).second;
    }

    /// A list or an object that is being filled and, for a large object, where each of its fields is.
    struct Open {
        Json* json = nullptr;
        std::map<std::string, std::ptrdiff_t, std::less<>> indices;
    };

    std::vector<Open> open_;
};

std::string oneLine(const Json& json) {
    // JSON itself escapes only the controls below the space.
    return printable(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void appendOutline(std::string& text, const Json& json, const std::string& indent, std::string lead) {
    for (const auto& [key, value] : json.items()) {
        const std::string label = std::exchange(lead, indent) + (json.is_array() ? "-" : printable(key) + ':');
        const bool isNested = !value.empty() && (value.is_object() || (value.is_array() && value.front().is_object()));
        if (!isNested) {
            text += label + ' ' + (value.is_string() ? printable(value.get<std::string>()) : oneLine(value)) + '\n';
        } else if (json.is_array()) {
            appendOutline(text, value, indent + "  ", label + ' ');
        } else {
            text += label + '\n';
            appendOutline(text, value, indent + "  ", indent + "  ");
        }
    }
}

} // namespace

std::string toJson(const ShowFields& show) {
    return oneLine(JsonBuilder::build(Json::object(), show));
}

std::string toJsonList(const ShowFields& show) {
    return oneLine(JsonBuilder::build(Json::array(), show));
}

std::string toOutline(const ShowFields& show) {
    std::string text;
    appendOutline(text, JsonBuilder::build(Json::object(), show), "", "");
    return text;
}

} // namespace weft
