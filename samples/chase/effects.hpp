// Small behaviours that only show things.
#pragma once

#include <weft/collision/collision.hpp>

namespace chase {

/// Jumps to the point at which an enemy's texels meet those of its `Subject`, flashes there and fades.
class Marker final : public weft::Behavior {
public:
    Marker(weft::Entity self, weft::World& world, weft::Sprites& sprites, weft::Collision& collision);

    void onStep(float seconds) override;

private:
    weft::Entity self_;
    weft::Property<weft::ColorA> tint_;
    weft::Subscription onTouch_;
};

/// Turns by `Spin` degrees a second.
class Spinner final : public weft::Behavior {
public:
    Spinner(weft::Entity self, weft::World& world);

    void onStep(float seconds) override;

private:
    weft::Entity self_;
    weft::Property<weft::Vec3> rotation_;
    weft::Property<float> spin_;
};

/// Lives until its clip ends.
class Fleeting final : public weft::Behavior {
public:
    Fleeting(weft::Entity self, weft::World& world);

private:
    weft::Subscription onClipEnded_;
};

} // namespace chase
