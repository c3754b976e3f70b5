#include "brain.hpp"

namespace chase {
namespace {

constexpr std::array kModeNames{kBrainModes[0].name, kBrainModes[1].name, kBrainModes[2].name};

} // namespace

Brain::Brain(weft::Entity self, weft::World& world, weft::Motion& motion)
    : self_(self), world_(world), motion_(motion),
      onClipEnded_(world.context().bus().subscribe<weft::ClipEnded>(
          weft::channelOf(self), [this](const weft::ClipEnded& /*ended*/) { clip_.set(self_, "swim"); })) {}

void Brain::onStep(float /*seconds*/) {
    const BrainMode& mode = kBrainModes.at(world_.choice(self_, mode_, kModeNames));
    const weft::Entity prey = prey_.get(self_);
    target_.set(self_, mode.chases && !isHome_.getOr(prey, false) ? prey : weft::Entity());
    turnRate_.set(self_, mode.turnRate);
    float throttle = 1;
    if (!mode.chases) {
        const weft::Vec2 stick = weft::limited(stick_.get(self_), 1);
        motion_.turnToward(self_, weft::Vec2(world_.placement(self_).position) + stick * 100.F, mode.turnRate);
        throttle = glm::length(stick);
    }
    // It rests for as long as its sting plays, which gives the hero a head start.
    speed_.set(self_, clip_.get(self_) == "sting" ? 0 : cruiseSpeed_.get(self_) * throttle);
}

void Brain::onEvent(const weft::EntityEvent& event) {
    if (event.name == "Stung") {
        clip_.set(self_, "sting");
    }
}

} // namespace chase
