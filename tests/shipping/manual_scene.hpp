// The names that the manual's fragments of C++ take for granted. It is only ever compiled with them, and never linked.
#pragma once

#include <weft/audio/audio.hpp>
#include <weft/collision/collision.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/host/plugin.hpp>
#include <weft/input/input.hpp>
#include <weft/navigation/navigation.hpp>
#include <weft/trees/tree_builder.hpp>
#include <weft/trees/tree_node.hpp>
#include <weft/world/actor.hpp>

// A file can have only one real entry.
#undef WEFT_PLUGIN
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument names a parameter.
#define WEFT_PLUGIN(registry) void entry(weft::Registry& registry)

// What a fragment finds in the service that it stands in.
#define SCENE_MEMBERS                                                                                                  \
    weft::ActiveMap keys_, menu_;                                                                                      \
    weft::Subscription onCapture_, onJump_, onTouch_;                                                                  \
    weft::Registration painter_;                                                                                       \
    int score_ = 0;

struct Weather : weft::Service {
    static constexpr std::string_view kName = "Weather";
    void setWind(float speed);
};

struct Bar {
    void setWidth(double share);
};

extern weft::Context& context;
extern weft::Registry& registry;
extern weft::Bus& bus;
extern weft::Assets& assets;
extern weft::Audio& audio;
extern weft::Collision& collision;
extern weft::Crowd& crowd;
extern weft::Graphics& graphics;
extern weft::Input& input;
extern weft::Navigation& navigation;
extern weft::World& world;

extern Bar bar;
extern weft::Entity dog, jack, self;
extern weft::Vec2 den, meadow, position;
extern weft::Vec3 towerPosition;
extern std::vector<weft::Vec2> exits;

void follow(const auto&...);
void jump();
void shootAt(weft::Vec3);
void show(const auto&...);
void walk(weft::Vec2);
