#pragma once

#include <weft/crowd/crowd.hpp>
#include <weft/testing/bitmaps.hpp>
#include <weft/testing/temporary_folder.hpp>

namespace weft::testing {

/// Writes a small game with something for each panel. Its view is 400 by 600, with the world's origin in the middle.
inline void writeYard(const TemporaryFolder& folder) {
    folder.write("Config.ini", "[Game]\nName = Yard\nViewSize = 400, 600\nInitialWorld = urn:emergent-world:yard\n"
                               "[Graphics]\nBackground = 0, 0, 0\n[Window]\nSize = 848, 720\nVSync = False\n"
                               "[Input]\nMaps = urn:gamebryo-actionmap:keys\n");
    folder.write("keys.actionmap", R"(<Map><Event EventName="WALK"><Action Flags="3" Semantic="KEY_W"/></Event>
        <Event EventName="FIRE"><Action Flags="3" Semantic="MOUSE_BUTTON_LEFT"/></Event></Map>)");
    folder.write("green.png", bitmapOf({"gg", "gg"}).png());
    folder.write("Pet.flat", R"(<model name="Pet"><mixin name="Sprite"/><mixin name="Mover"/><mixin name="Collider"/>
        <mixin name="Thinker"/><property name="Tree" value="urn:mind"/><property name="Size" value="60, 60"/>
        <property name="Mood" type="String" value="calm"/></model>)");
    folder.write("mind.btree", R"(<root BTCPP_format="4"><BehaviorTree ID="Main"><Fallback><AlwaysFailure/>
        <Sequence><AlwaysSuccess/><Sleep msec="9000000"/></Sequence></Fallback></BehaviorTree></root>)");
    folder.write("flock.steering", R"(<Steering><Desire Type="NeighborSeparation" SensorRange="20" Weight="2"/>
        <Desire Type="Wander"/><Desire Type="Contain" Center="0, -200, 0" Size="200, 100, 0"/></Steering>)");
    folder.write("yard.xblock", R"(<game><entitySet>
        <entity modelName="Pet" name="Rex"><property name="Position" value="-100, 200, 0"/></entity>
        <entity modelName="Pet" name="Tom"><property name="Position" value="100, 200, 0"/>
            <property name="Shape" value="pixels"/><property name="Image" value="urn:image:green"/></entity>
        <entity modelName="Sprite" name="Rug"><property name="Position" value="100, 200, 0"/>
            <property name="Size" value="120, 120"/><property name="Layer" value="-1"/>
            <property name="Tint" value="0, 0, 0.5, 1"/></entity>
        <entity modelName="AgentGroup" name="Flock"><property name="Position" value="0, -200, 0"/>
            <property name="Count" value="40"/><property name="Area" value="100, 50, 0"/>
            <property name="Steering" value="urn:flock"/></entity>
        </entitySet></game>)");
}

/// Modules that do nothing but count how often they are started.
inline void addGlow(Registry& registry, int& starts) {
    const auto create = [&starts](const ModuleContext&, std::span<Service* const>) {
        ++starts;
        return std::make_unique<CrowdModule>();
    };
    registry.add(CrowdModuleType{"Glow", {{"Power", 5.F, true}}, {{}, create}});
    registry.add(CrowdModuleType{"Debt", {{"Sum", std::int32_t{-2'000'000'000}, false}}, {{}, create}});
}

} // namespace weft::testing
