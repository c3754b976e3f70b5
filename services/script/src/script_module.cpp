// Adapts a Python crowd module to the crowd's CrowdModule.
#include "bindings.hpp"
#include "script_class.hpp"
#include "scripts.hpp"

#include <weft/crowd/crowd_module.hpp>

namespace weft::script {
namespace {

/// Puts an attribute's value, and those of single agents, into dictionaries by its name.
using AttributeReader = std::function<void(const py::dict& values, const py::dict& overrides)>;

template <class T>
AttributeReader readerOf(const ScriptClass::Field& field, const Attribute<T>& attribute) {
    return [&field, attribute](const py::dict& values, const py::dict& overrides) {
        values[toText(field.name)] = toPython(attribute.value());
        if (field.role == "PerAgent") {
            const py::dict own;
            attribute.forEachOverride(
                [&own](std::size_t index, const T& value) { own[py::int_(index)] = toPython(value); });
            overrides[toText(field.name)] = own;
        }
    };
}

class ScriptModule final : public CrowdModule {
public:
    ScriptModule(Scripts& host, const ScriptClass& type, const ModuleContext& context)
        : host_(host), name_(type.ownName), entity_(context.group().entity()) {
        for (const ScriptClass::Field& field : type.fields) {
            std::visit(
                [&]<class T>(const T& /*example*/) {
                    if constexpr (!kIsAssoc<T>) {
                        readers_.push_back(readerOf(field, context.attribute<T>(field.name)));
                    }
                },
                defaultValue(field.type));
        }
    }
    ~ScriptModule() override { host_.close(owner_); }

    void initSimulation() override {
        host_.run([this] {
            owner_ = ObjectRef(runtime("crowd_module", "RunningModule")(host_.session(), name_, entity_, attributes()));
            (*owner_).attr("create")();
        });
    }
    void agentsCreated(std::span<const AgentId> ids) override {
        call("on_agents_created", std::vector(ids.begin(), ids.end()));
    }
    void agentsRemoved(std::span<const AgentId> ids) override {
        call("on_agents_removed", std::vector(ids.begin(), ids.end()));
    }
    void initFrame(float seconds) override { call("before_move", seconds); }
    void endFrame(float seconds) override { call("after_move", seconds); }

private:
    [[nodiscard]] py::dict attributes() const {
        py::dict values;
        const py::dict overrides;
        std::ranges::for_each(readers_, [&](const AttributeReader& read) { read(values, overrides); });
        values["_weft_overrides"] = overrides;
        return values;
    }

    template <class Argument>
    void call(const char* hook, const Argument& argument) {
        if (owner_) {
            host_.run([&] { (*owner_).attr("hook")(hook, attributes(), argument); });
        }
    }

    Scripts& host_;
    std::string name_;
    Entity entity_;
    std::vector<AttributeReader> readers_;
    ObjectRef owner_;
};

} // namespace

void addScriptModule(Registry& registry, const ScriptClass& type) {
    std::vector<AttributeType> attributes;
    attributes.reserve(type.fields.size());
    for (const ScriptClass::Field& field : type.fields) {
        attributes.push_back({field.name, field.fallback.value_or(defaultValue(field.type)), field.role == "PerAgent"});
    }
    const auto create = [&type](const ModuleContext& context, std::span<Service* const> services) {
        return std::make_unique<ScriptModule>(static_cast<Scripts&>(*services.front()), type, context);
    };
    registry.add(CrowdModuleType{type.ownName, std::move(attributes), {{std::string(Scripts::kName)}, create}});
}

} // namespace weft::script
