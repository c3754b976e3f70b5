// `weft.assets`, `weft.config` and `weft.store`.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/text/value_text.hpp>

#include <fmt/core.h>

namespace weft::script {
namespace {

/// Throws the first error, which a script may catch, and passes the rest on to the game.
void raiseFirstError(const Diagnostics& diagnostics) {
    for (const Diagnostic& each : diagnostics.all()) {
        if (each.severity == Severity::Error) {
            throw Error(each);
        }
        runningContext().diagnostics().report(each);
    }
}

const AssetInfo& onlyAsset(const std::string& urn) {
    Diagnostics diagnostics;
    const AssetInfo* asset = Scripts::running().assets.web().resolveOne(urn, {}, diagnostics);
    raiseFirstError(diagnostics);
    return *asset;
}

py::object assetRecord(const AssetInfo& asset) {
    const std::vector<std::string> tags(asset.tags.begin(), asset.tags.end());
    return record("Asset", py::dict("name"_a = toText(asset.name), "urn"_a = toText(asset.urn()), "tags"_a = tags,
                                    "id"_a = asset.id ? asset.id.hex() : ""));
}

py::list findAssets(const std::string& urn) {
    if (!Urn::parse(urn)) {
        throw py::value_error(fmt::format("\"{}\" is no URN, such as urn:image:hero", urn));
    }
    Diagnostics noMatch;
    return listOf(Scripts::running().assets.web().resolveEach(urn, {}, noMatch),
                  [](const AssetInfo* asset) { return assetRecord(*asset); });
}

py::str readAssetText(const std::string& urn) {
    const AssetInfo& asset = onlyAsset(urn);
    Diagnostics diagnostics;
    const std::optional<std::string> text = decodeText({asset.read(), asset.file()}, diagnostics);
    raiseFirstError(diagnostics);
    return toText(text.value_or(""));
}

py::object settingIn(const Config& config, const std::string& name, const py::object& fallback) {
    if (!fallback.is_none() && !config.has(name)) {
        return fallback;
    }
    const Setting setting = config.setting(name);
    const ValueType type = fallback.is_none() ? ValueType::String : typeOf(toValue(fallback, "a default"));
    if (type == ValueType::SInt32 || type == ValueType::UInt32) {
        return py::int_(config.get<std::int64_t>(name));
    }
    const std::optional<Value> value = parseValue(type, setting.text);
    return value ? toPython(*value)
                 : throw Error(setting.where, wrongValueMessage(name, expectedText(type), setting.text));
}

py::object getSetting(const std::string& name, const py::object& fallback) {
    const Config& config = runningContext().config();
    try {
        return settingIn(config, name, fallback);
    } catch (const Error& error) {
        const std::optional<Config> rest = config.withoutFaultyPlayerLayer(error.diagnostic());
        return rest ? settingIn(*rest, name, fallback) : throw;
    }
}

std::string settingText(py::handle value) {
    return PyLong_CheckExact(value.ptr()) ? fromText(py::str(value)) : formatValue(toValue(value, "a setting"));
}

py::list settingValues(const std::string& name) {
    return listOf(runningContext().config().list(name), [](const Setting& setting) { return toText(setting.text); });
}

} // namespace

void bindFiles(py::module_& weft) {
    py::module_ assets = weft.def_submodule("assets");
    assets.def("find", [](const std::string& urn) { return assetRecord(onlyAsset(urn)); }, "urn"_a);
    assets.def("find_all", findAssets, "urn"_a);
    assets.def("read_bytes", [](const std::string& urn) { return py::bytes(onlyAsset(urn).read()); }, "urn"_a);
    assets.def("read_text", readAssetText, "urn"_a);

    py::module_ config = weft.def_submodule("config");
    config.def("get", getSetting, "name"_a, "default"_a = py::none());
    config.def("get_all", settingValues, "name"_a);
    config.def(
        "set",
        [](const std::string& name, py::handle value) { runningContext().config().set(name, settingText(value)); },
        "name"_a, "value"_a);
    config.def(
        "save",
        [](const std::string& name, py::handle value) { runningContext().saveSetting(name, settingText(value)); },
        "name"_a, "value"_a);

    py::module_ store = weft.def_submodule("store");
    const auto reader = [](auto convert) {
        return [convert](const std::string& name) {
            const std::optional<std::string> bytes = runningContext().store().read(name);
            return bytes ? py::object(convert(*bytes)) : py::object(py::none());
        };
    };
    store.def("read_bytes", reader([](const std::string& bytes) { return py::bytes(bytes); }), "name"_a);
    store.def("read_text", reader(toText), "name"_a);
    store.def(
        "write", [](const std::string& name, const std::string& data) { runningContext().store().write(name, data); },
        "name"_a, "data"_a);
    store.def("remove", [](const std::string& name) { return runningContext().store().remove(name); }, "name"_a);
    store.def("mark_damaged", [](const std::string& name) { runningContext().store().markDamaged(name); }, "name"_a);
    store.def("names", [] { return runningContext().store().list(); });
}

} // namespace weft::script
