// What the C++ forms in the manual's tables and running text take for granted. It is compiled after every public header,
// with `final` defined as nothing, and never linked.
#pragma once

namespace scene {

using namespace weft;

/// The type of an argument that is not declared below. It fits any parameter.
struct Any {
    template <class Wanted>
    operator Wanted&() const;
};

/// What `T` stands for where a float will not do: a message, a service and an asset at once.
struct Anything : Service {
    static constexpr std::string_view kName = "Anything";
    static constexpr std::string_view kAssetKind = "anything";
    Anything() = default;
    Anything(const Anything& other);
    void describe(StateVisitor& visitor) const;
};

template <class... Classes>
struct List {};

/// The classes whose members the manual names with no object before them.
using Owners = List<AgentGroup, AnyAsset, AnyMessage, Asset<Image>, Assets, Audio, Bus, Cameras, Collision, Config,
                    Context, CrowdModule, Diagnostics, HeadlessGame, Host, Input, KeyboardLayout, Motion, Navigation,
                    PlayerStore, Random, Rebinding, Registration, Setting, Sprites, StateVisitor, Terrain, Tilemaps,
                    Workers, World, WorldBlock>;

// The types of the words that mean one thing on one page, and another on the next.
struct TextOrMessage : std::string {
    static constexpr std::string_view kName = "Message";
};
struct NameOrKey : Property<float> {
    operator std::string_view() const;
};
struct NameOrControl : Control {
    operator std::string_view() const;
};
struct AnyId : Guid, WorldId {
    operator AgentId() const;
};

// The objects that forms start with.
extern Assets& assets;
extern AssetInfo asset;
extern AssetLibrary& library;
extern AssetWeb& web;
extern Bus& bus;
extern Checker& checker;
extern Collision& collision;
extern Context& context;
extern Crowd& crowd;
extern Game& game;
extern Graphics& graphics;
extern Host& host;
extern Input& input;
extern Particles& particles;
extern Tilemaps& tilemaps;
extern World& world;

// The arguments whose types choose among overloads or templates.
extern std::string name, urn, path, file, hint;
extern TextOrMessage message;
extern NameOrKey property;
extern AnyId id;
extern std::vector<Vec2> corners;
extern Channel channel;
extern Chord chord;
extern NameOrControl control;
extern Entity entity;
extern Vec2 vector, fallback;
extern std::uint64_t steps;

} // namespace scene
