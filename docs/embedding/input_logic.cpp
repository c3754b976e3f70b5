#include <weft/input/action_mapper.hpp>

#include <iostream>

constexpr std::string_view kMap = R"(<ActionMap><Event EventName="JUMP">
  <Action Semantic="KEY_SPACE"/><Action Semantic="GP_BUTTON_RDOWN"/>
</Event></ActionMap>)";

int main() try {
    weft::Diagnostics diagnostics(weft::printDiagnostic);
    weft::ActionMapper mapper;
    mapper.activate(weft::ActionMap::load({kMap, "jump.actionmap"}, diagnostics).value());
    const weft::Control space("KEY_SPACE");
    for (const weft::DeviceEvent& event : {weft::DeviceEvent::down(space), weft::DeviceEvent::up(space)}) {
        mapper.step({&event, 1});
        std::cout << (mapper.state("JUMP").pressed ? "jumping\n" : "standing\n");
    }
} catch (const std::exception&) {
    return 1;
}
