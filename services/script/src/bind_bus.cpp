// `weft.bus`, and the contacts, changes and actions that behaviours get.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/collision/collision.hpp>
#include <weft/core/names.hpp>
#include <weft/input/input.hpp>
#include <weft/script/messages.hpp>
#include <weft/tilemap/tile.hpp>

#include <fmt/core.h>

#include <ranges>

namespace weft::script {
namespace {

/// Receives a message as a function that makes its values, to be called once Python is locked.
using MessageSink = std::function<void(const std::function<py::dict()>&)>;
using MessageSource = std::function<Subscription(Bus&, const MessageSink&)>;

py::dict fieldsOf(const ActionMessage& action) {
    const bool isHold = action.phase == ActionPhase::Hold;
    const char* phase = isHold ? "hold" : action.phase == ActionPhase::Activate ? "activate" : "deactivate";
    return py::dict("name"_a = toText(action.name), "phase"_a = phase, "value"_a = action.value,
                    "player"_a = action.player);
}

py::dict fieldsOf(const Contact& contact) {
    // A destroyed entity stays an Entity, so that a script can still compare it.
    const auto entityOrNone = [](Entity entity) { return entity ? newEntity(entity) : py::none(); };
    return py::dict("entity"_a = entityOrNone(contact.a.entity), "other"_a = entityOrNone(contact.b.entity),
                    "other_name"_a = toText(contact.b.name), "point"_a = contact.point, "normal"_a = contact.normal,
                    "depth"_a = contact.depth, "begins"_a = contact.phase == ContactPhase::Begin);
}

/// Adds the built-in message T, whose values `fields` gives.
template <Message T, class Fields>
void addMessage(std::map<std::string, MessageSource>& sources, Fields fields) {
    sources[std::string(T::kName)] = [fields](Bus& bus, const MessageSink& sink) {
        return bus.subscribe<T>([fields, sink](const T& message) { sink([&] { return fields(message); }); });
    };
}

std::map<std::string, MessageSource> builtInMessages() {
    std::map<std::string, MessageSource> all;
    const auto key = [](const auto& each) {
        return py::dict("key"_a = each.key.name(), "pad"_a = each.pad, "place"_a = nameOf(each.place));
    };
    addMessage<KeyDown>(all, key);
    addMessage<KeyUp>(all, key);
    addMessage<PointerMoved>(all, [](const auto& each) { return py::dict("position"_a = each.position); });
    addMessage<WheelTurned>(all, [](const auto& each) { return py::dict("notches"_a = each.notches); });
    addMessage<TextTyped>(all, [](const auto& each) { return py::dict("text"_a = toText(each.text)); });
    addMessage<FocusChanged>(all, [](const auto& each) { return py::dict("has_focus"_a = each.hasFocus); });
    addMessage<PadChanged>(
        all, [](const auto& each) { return py::dict("pad"_a = each.pad, "is_plugged"_a = each.isPlugged); });
    addMessage<PlayerJoined>(
        all, [](const auto& each) { return py::dict("player"_a = each.player, "device"_a = each.device); });
    addMessage<ControlCaptured>(all, [](const auto& each) {
        return py::dict("control"_a = each.chord.text(), "label"_a = runningService<Input>().layout().label(each.chord),
                        "device"_a = each.device, "place"_a = nameOf(each.place));
    });
    addMessage<BindingsChanged>(all, [](const auto& /*change*/) { return py::dict(); });
    addMessage<Contact>(all, [](const auto& each) { return fieldsOf(each); });
    addMessage<EntitySpawned>(all, [](const auto& each) { return py::dict("entity"_a = newEntity(each.entity)); });
    addMessage<EntityDestroyed>(all, [](const auto& each) {
        return py::dict("entity"_a = newEntity(each.entity), "entity_name"_a = toText(each.name));
    });
    addMessage<ClipEnded>(
        all, [](const auto& each) { return py::dict("entity"_a = newEntity(each.entity), "clip"_a = each.clip); });
    addMessage<TileChanged>(all, [](const auto& each) {
        return py::dict("layer"_a = newEntity(each.layer), "cell"_a = py::make_tuple(each.cell.x, each.cell.y),
                        "before"_a = each.before.bits(), "after"_a = each.after.bits());
    });
    return all;
}

Subscription listen(Bus& bus, const std::string& name, const MessageSink& sink) {
    static const std::map<std::string, MessageSource> kBuiltIn = builtInMessages();
    if (!name.starts_with("weft.")) {
        return bus.subscribe<ScriptMessage>(Channel::named(name), [sink](const ScriptMessage& message) {
            sink([&message] { return toPython(message.values); });
        });
    }
    if (const auto found = kBuiltIn.find(name); found != kBuiltIn.end()) {
        return found->second(bus, sink);
    }
    std::vector<std::string> names;
    std::ranges::copy(kBuiltIn | std::views::keys, std::back_inserter(names));
    throw Error(fmt::format("there is no built-in message {}", name), suggest(name, names));
}

/// A sink that calls a script's handler on behalf of the owner whose code is running now.
MessageSink sinkFor(const std::string& name, const py::function& handler) {
    Scripts& host = Scripts::running();
    const ObjectRef owner(runtime("owner", "current_owner")());
    return [&host, name, owner, handler = ObjectRef(handler)](const std::function<py::dict()>& values) {
        host.run([&] {
            (*owner).attr("handle")(*handler, record("Message", py::dict("name"_a = name, "values"_a = values())));
        });
    };
}

py::object subscribeScript(const std::string& name, const py::function& handler) {
    Scripts& host = Scripts::running();
    return host.adopt(listen(host.context.bus(), name, sinkFor(name, handler)));
}

py::object watchProperty(Entity entity, const std::string& property, const py::function& handler) {
    Scripts& host = Scripts::running();
    const MessageSink sink = sinkFor(std::string(PropertyChanged::kName), handler);
    const std::function onChange = [entity, sink](const PropertyChanged& change) {
        if (change.entity == entity) {
            sink([&change] {
                return py::dict("entity"_a = newEntity(change.entity), "property"_a = toText(change.property),
                                "before"_a = toPython(change.before), "after"_a = toPython(change.after));
            });
        }
    };
    return host.adopt(std::visit(
        [&]<class T>(const T& /*value*/) { return host.world.watch(host.world.property<T>(property), onChange); },
        host.world.get(entity, property)));
}

void postScriptMessage(const std::string& name, std::uint64_t after, const py::kwargs& values) {
    if (name.starts_with("weft.")) {
        throw py::value_error("only the engine posts messages whose names start with weft.");
    }
    runningContext().bus().postAfter(after, Channel::named(name), ScriptMessage{name, toValues(values)});
}

std::uint64_t subscribeToTouches(Entity entity, const py::function& handler) {
    Scripts& host = Scripts::running();
    return host.keep(
        runningService<Collision>().onTouch(entity, [&host, handler = ObjectRef(handler)](const Touch& touch) {
            host.run([&] { (*handler)(record("Contact", fieldsOf(touch)), touch.phase == ContactPhase::Begin); });
        }));
}

std::uint64_t subscribeToActions(Entity entity, const py::function& handler) {
    Scripts& host = Scripts::running();
    return host.keep(host.context.bus().subscribe<ActionMessage>(
        [&host, entity, handler = ObjectRef(handler)](const ActionMessage& action) {
            if (host.world.isRunning(entity)) {
                host.run([&] { (*handler)(record("Action", fieldsOf(action))); });
            }
        }));
}

} // namespace

void bindEntityEvents(const py::object& entityType) {
    addMethod(entityType, "watch", watchProperty, "property"_a, "handler"_a);
    addProperty(entityType, "contacts", [](Entity self) {
        return listOf(runningService<Collision>().contactsOf(self),
                      [](const Contact& contact) { return record("Contact", fieldsOf(contact)); });
    });
    addMethod(entityType, "is_touching", onService(&Collision::areTouching), "other"_a);
}

void bindBus(py::module_ bus, py::module_& native) {
    bus.def("subscribe", subscribeScript, "name"_a, "handler"_a);
    bus.def("post", postScriptMessage, "message_name"_a, py::pos_only(), py::kw_only(), "after"_a = 0);
    native.def("on_touch", subscribeToTouches);
    native.def("on_action", subscribeToActions);
    native.def("action_phases", [] { return actionPhasesIn(Scripts::running().assets); });
}

} // namespace weft::script
